// Accepts one lake on standard input, in exactly the bytes that the statement describes.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>

constexpr int LONGEST_SIDE = 1500;
// The exit statuses of a validator in the problem format.
constexpr int VALID = 42, INVALID = 43;

int line_number = 0;

void require(bool holds, const std::string& expected) {
    if (holds) return;
    std::cerr << "line " << line_number << ": expected " << expected << '\n';
    std::exit(INVALID);
}

std::string read_line() {
    ++line_number;
    std::string line;
    require(std::getline(std::cin, line).good(), "a line that ends in a line feed");
    require(line.find('\r') == std::string::npos, "no carriage return");
    return line;
}

int main() {
    const std::string header = read_line();
    int rows = 0, columns = 0;
    std::istringstream(header) >> rows >> columns;
    // Writing the numbers back shows up signs, leading zeros and stray spaces.
    require(header == std::to_string(rows) + ' ' + std::to_string(columns),
            "two plain numbers with one space between them");
    require(std::min(rows, columns) >= 1 && std::max(rows, columns) <= LONGEST_SIDE,
            "sides from 1 to " + std::to_string(LONGEST_SIDE));

    int swans = 0;
    for (int row = 0; row < rows; ++row) {
        const std::string cells = read_line();
        require(cells.find_first_not_of(".XL") == std::string::npos, "only `.`, `X` and `L`");
        require(cells.size() == std::size_t(columns), std::to_string(columns) + " cells");
        swans += std::count(cells.begin(), cells.end(), 'L');
    }
    require(swans == 2, "2 swans in the lake, not " + std::to_string(swans));

    ++line_number;
    require(std::cin.get() == std::char_traits<char>::eof(), "the end of the file");
    return VALID;
}
