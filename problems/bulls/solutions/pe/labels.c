/* Counts rightly, but adds words where only two numbers are asked for. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char secret[5], guess[5];
    while (scanf("%4s %4s", secret, guess) == 2) {
        int bulls = 0, shared = 0;
        for (int i = 0; i < 4; i++) bulls += secret[i] == guess[i], shared += strchr(secret, guess[i]) != NULL;
        printf("Bulls: %d, cows: %d\n", bulls, shared - bulls);
    }
    return 0;
}
