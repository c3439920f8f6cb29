// Wrong, but only on large grids: the size of a region of over 65,535 cells wraps around.

#include <cstdint>
#include <iostream>
#include <set>
#include <string>
#include <vector>

constexpr char BORDER = '#';
constexpr int NO_REGION = 0;

int main() {
    int rows, columns;
    std::cin >> rows >> columns;
    // One border cell ends a row and starts the next.
    const int width = columns + 1;
    std::string grid(width, BORDER);
    for (std::string row; std::cin >> row;) grid += row + BORDER;
    grid.append(width, BORDER);

    // A region is known by its first cell.
    std::vector<int> region_of(grid.size(), NO_REGION);
    std::vector<std::uint16_t> size_of(grid.size());
    for (int first = 0; first < int(grid.size()); ++first) {
        if (grid[first] != '0' || region_of[first] != NO_REGION) continue;
        region_of[first] = first;
        std::vector<int> found = {first};
        for (std::size_t done = 0; done < found.size(); ++done) {
            const int at = found[done];
            for (int next : {at - width, at - 1, at + 1, at + width}) {
                if (grid[next] != '0' || region_of[next] != NO_REGION) continue;
                region_of[next] = first;
                found.push_back(next);
            }
        }
        size_of[first] = found.size();
    }

    for (int row = 1; row <= rows; ++row) {
        std::string digits(columns, '0');
        for (int column = 0; column < columns; ++column) {
            const int at = row * width + column;
            if (grid[at] != '1') continue;
            const std::set<int> beside = {region_of[at - width], region_of[at - 1],
                                          region_of[at + 1], region_of[at + width]};
            int reach = 1;
            for (int region : beside) reach += size_of[region];
            digits[column] += reach % 10;
        }
        std::cout << digits << '\n';
    }
}
