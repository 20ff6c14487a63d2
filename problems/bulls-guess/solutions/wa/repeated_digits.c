/* Looks for the digits one at a time, as in Mastermind; but 0000 is no guess in this game. */
#include <stdio.h>

int main(void) {
    for (int digit = 0; digit < 10; digit++) {
        int bulls, cows;
        printf("%04d\n", 1111 * digit);
        fflush(stdout);
        if (scanf("%d %d", &bulls, &cows) != 2) break;
    }
    return 0;
}
