// Wrong: remembers each pattern turned by 0, 90 and 180 degrees, but not by 270.
#include <cstdio>
#include <set>
#include <utility>

using Pattern = std::set<std::pair<int, int>>;

int main() {
    for (int size; std::scanf("%d", &size) == 1 && size > 0;) {
        std::set<Pattern> seen;
        Pattern turns[3];
        int losing_move = 0, row, col;
        char sign;
        for (int move = 1; move <= 2 * size && std::scanf("%d %d %c", &row, &col, &sign) == 3; move++) {
            std::pair<int, int> cell{row, col};
            for (Pattern& chips : turns) {
                if (chips.erase(cell) == 0) chips.insert(cell);
                cell = {cell.second, size + 1 - cell.first};
            }
            if (losing_move == 0 && seen.count(turns[0]) > 0) losing_move = move;
            seen.insert(turns, turns + 3);
        }
        if (losing_move == 0)
            std::puts("Draw");
        else
            std::printf("Player %d wins on move %d\n", 1 + losing_move % 2, losing_move);
    }
}
