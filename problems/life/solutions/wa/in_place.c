/* Wrong: changes the field in place, so later cells see neighbours from the next generation. */
#include <stdio.h>
#include <string.h>

static int alive[202][322];

int main(void) {
    char header[64], cell;
    int rows, cols, steps;
    if (scanf("%63[^\n]", header) != 1 || sscanf(header, "%d %d %d", &rows, &cols, &steps) != 3) return 1;
    for (int i = 0; i < rows * cols && scanf(" %c", &cell) == 1; i++) alive[1 + i / cols][1 + i % cols] = cell == '*';

    for (int step = 0; step < steps; step++) {
        if (strstr(header, "torus")) {
            for (int x = 1; x <= cols; x++) alive[0][x] = alive[rows][x], alive[rows + 1][x] = alive[1][x];
            for (int y = 0; y <= rows + 1; y++) alive[y][0] = alive[y][cols], alive[y][cols + 1] = alive[y][1];
        }
        for (int y = 1; y <= rows; y++)
            for (int x = 1; x <= cols; x++) {
                int around = -alive[y][x];
                for (int near = y - 1; near <= y + 1; near++)
                    around += alive[near][x - 1] + alive[near][x] + alive[near][x + 1];
                alive[y][x] = (around == 3) | (alive[y][x] & (around == 2));
            }
    }

    for (int y = 1; y <= rows; y++)
        for (int x = 1; x <= cols + 1; x++) putchar(x > cols ? '\n' : alive[y][x] ? '*' : '0');
    return 0;
}
