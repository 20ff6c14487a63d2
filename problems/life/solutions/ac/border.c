/* Keeps a border around the field: dead on a bounded one, a copy of the opposite edge on a torus. */
#include <stdio.h>
#include <string.h>

enum { MAX_ROWS = 200, MAX_COLS = 320 };
static unsigned char field[MAX_ROWS + 2][MAX_COLS + 2], next[MAX_ROWS + 2][MAX_COLS + 2];

int main(void) {
    char line[MAX_COLS + 2];
    int rows, cols, generations;
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%d %d %d", &rows, &cols, &generations) != 3) return 1;
    int torus = strstr(line, "torus") != NULL;
    for (int y = 1; y <= rows && scanf("%320s", line) == 1; y++)
        for (int x = 1; x <= cols; x++) field[y][x] = line[x - 1] == '*';

    while (generations-- > 0) {
        if (torus) {
            for (int y = 1; y <= rows; y++) field[y][0] = field[y][cols], field[y][cols + 1] = field[y][1];
            memcpy(field[0], field[rows], sizeof field[0]);
            memcpy(field[rows + 1], field[1], sizeof field[0]);
        }
        for (int y = 1; y <= rows; y++) {
            const unsigned char *up = field[y - 1], *row = field[y], *down = field[y + 1];
            for (int x = 1; x <= cols; x++) {
                int around = up[x - 1] + up[x] + up[x + 1] + row[x - 1] + row[x + 1] + down[x - 1] + down[x] + down[x + 1];
                next[y][x] = (around == 3) | (row[x] & (around == 2));
            }
        }
        memcpy(field, next, sizeof field);
    }

    for (int y = 1; y <= rows; y++) {
        for (int x = 1; x <= cols; x++) putchar(field[y][x] ? '*' : '0');
        putchar('\n');
    }
    return 0;
}
