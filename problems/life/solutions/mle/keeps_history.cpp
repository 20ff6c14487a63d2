// Right, but keeps every generation as ints: about 250 MiB on the largest tests, where two fields would do.
#include <iostream>
#include <string>
#include <vector>

using Field = std::vector<std::vector<int>>;

int main() {
    int rows, cols, generations;
    std::string line;
    std::cin >> rows >> cols >> generations;
    std::getline(std::cin, line);
    const bool torus = line.find("torus") != std::string::npos;
    std::vector<Field> history(generations + 1, Field(rows + 2, std::vector<int>(cols + 2)));
    for (int y = 1; y <= rows && std::cin >> line; y++)
        for (int x = 1; x <= cols; x++) history[0][y][x] = line[x - 1] == '*';

    for (int age = 0; age < generations; age++) {
        Field& field = history[age];
        if (torus) {
            for (auto& row : field) row[0] = row[cols], row[cols + 1] = row[1];
            field[0] = field[rows], field[rows + 1] = field[1];
        }
        for (int y = 1; y <= rows; y++)
            for (int x = 1; x <= cols; x++) {
                int around = -field[y][x];
                for (int near = y - 1; near <= y + 1; near++)
                    around += field[near][x - 1] + field[near][x] + field[near][x + 1];
                history[age + 1][y][x] = around == 3 || (around == 2 && field[y][x]);
            }
    }

    for (int y = 1; y <= rows; y++) {
        for (int x = 1; x <= cols; x++) std::cout << (history.back()[y][x] ? '*' : '0');
        std::cout << '\n';
    }
}
