// Right, but too slow: every day it searches from the swan afresh and scans the whole lake for ice
// that melts: O(RC(R + C)).

#include <iostream>
#include <string>
#include <vector>

constexpr char BORDER = '#';

bool is_water(char cell) { return cell == '.' || cell == 'L'; }

bool swans_meet(const std::string& lake, int width) {
    const int start = lake.find('L');
    std::vector<bool> seen(lake.size());
    seen[start] = true;
    std::vector<int> found = {start};
    for (std::size_t done = 0; done < found.size(); ++done) {
        const int at = found[done];
        for (int next : {at - width, at - 1, at + 1, at + width}) {
            if (!is_water(lake[next]) || seen[next]) continue;
            seen[next] = true;
            found.push_back(next);
        }
    }
    return seen[lake.rfind('L')];
}

std::string a_day_later(const std::string& lake, int width) {
    std::string later = lake;
    for (int at = 0; at < int(lake.size()); ++at) {
        if (lake[at] != 'X') continue;
        for (int next : {at - width, at - 1, at + 1, at + width}) {
            if (is_water(lake[next])) later[at] = '.';
        }
    }
    return later;
}

int main() {
    int rows, columns;
    std::cin >> rows >> columns;
    // One border cell ends a row and starts the next.
    const int width = columns + 1;
    std::string lake(width, BORDER);
    for (std::string row; std::cin >> row;) lake += row + BORDER;
    lake.append(width, BORDER);

    int day = 0;
    for (; !swans_meet(lake, width); ++day) lake = a_day_later(lake, width);
    std::cout << day << '\n';
}
