// Right, but too slow: it walks the same regions again for every wall: O((RC)^2).

#include <iostream>
#include <string>
#include <vector>

constexpr char BORDER = '#';

// The grid is a copy, in which each cell that is found is closed.
int reach(std::string grid, int width, int wall) {
    std::vector<int> found = {wall};
    for (std::size_t done = 0; done < found.size(); ++done) {
        const int at = found[done];
        for (int next : {at - width, at - 1, at + 1, at + width}) {
            if (grid[next] != '0') continue;
            grid[next] = BORDER;
            found.push_back(next);
        }
    }
    return found.size();
}

int main() {
    int rows, columns;
    std::cin >> rows >> columns;
    // One border cell ends a row and starts the next.
    const int width = columns + 1;
    std::string grid(width, BORDER);
    for (std::string row; std::cin >> row;) grid += row + BORDER;
    grid.append(width, BORDER);

    for (int row = 1; row <= rows; ++row) {
        std::string digits(columns, '0');
        for (int column = 0; column < columns; ++column) {
            const int at = row * width + column;
            if (grid[at] == '1') digits[column] += reach(grid, width, at) % 10;
        }
        std::cout << digits << '\n';
    }
}
