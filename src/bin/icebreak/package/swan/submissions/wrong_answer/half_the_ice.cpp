// Wrong: finds the route over the fewest cells of ice, and lets it melt from both ends. But pools
// on or beside a route melt it too, and separate stretches of ice melt at the same time.

#include <deque>
#include <iostream>
#include <string>
#include <vector>

constexpr char BORDER = '#';
constexpr int UNSEEN = -1;

int main() {
    int rows, columns;
    std::cin >> rows >> columns;
    // One border cell ends a row and starts the next.
    const int width = columns + 1;
    std::string lake(width, BORDER);
    for (std::string row; std::cin >> row;) lake += row + BORDER;
    lake.append(width, BORDER);
    const int start = lake.find('L'), goal = lake.rfind('L');

    std::vector<int> ice_crossed(lake.size(), UNSEEN);
    ice_crossed[start] = 0;
    std::deque<int> queue = {start};
    while (ice_crossed[goal] == UNSEEN) {
        const int at = queue.front();
        queue.pop_front();
        for (int next : {at - width, at - 1, at + 1, at + width}) {
            if (lake[next] == BORDER || ice_crossed[next] != UNSEEN) continue;
            const bool is_ice = lake[next] == 'X';
            ice_crossed[next] = ice_crossed[at] + is_ice;
            queue.insert(is_ice ? queue.end() : queue.begin(), next);
        }
    }
    std::cout << (ice_crossed[goal] + 1) / 2 << '\n';
}
