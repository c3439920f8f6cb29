// The thaw and one swan's search each go on from where they stopped the day before, so every cell
// is handled twice at most: O(RC).

#include <iostream>
#include <string>
#include <utility>
#include <vector>

constexpr char BORDER = '#';

int main() {
    int rows, columns;
    std::cin >> rows >> columns;
    // One border cell ends a row and starts the next.
    const int width = columns + 1;
    std::string lake(width, BORDER);
    for (std::string row; std::cin >> row;) lake += row + BORDER;
    lake.append(width, BORDER);
    const int size = lake.size(), start = lake.find('L'), goal = lake.rfind('L');

    std::vector<int> new_water;
    for (int at = 0; at < size; ++at) {
        if (lake[at] == '.' || lake[at] == 'L') new_water.push_back(at);
    }

    std::vector<bool> seen(size);
    seen[start] = true;
    std::vector<int> today = {start};
    for (int day = 0;; ++day) {
        // Ice that the swan touches has water beside it, so it is gone tomorrow.
        std::vector<int> tomorrow;
        while (!today.empty()) {
            const int at = today.back();
            today.pop_back();
            if (at == goal) {
                std::cout << day << '\n';
                return 0;
            }
            for (int next : {at - width, at - 1, at + 1, at + width}) {
                if (lake[next] == BORDER || seen[next]) continue;
                seen[next] = true;
                (lake[next] == 'X' ? tomorrow : today).push_back(next);
            }
        }
        today = std::move(tomorrow);

        for (int at : std::exchange(new_water, {})) {
            for (int next : {at - width, at - 1, at + 1, at + width}) {
                if (lake[next] != 'X') continue;
                lake[next] = '.';
                new_water.push_back(next);
            }
        }
    }
}
