/* Does not compile: cows is never declared. */
#include <stdio.h>

int main(void) {
    char secret[5], guess[5];
    while (scanf("%4s %4s", secret, guess) == 2) {
        int bulls = 0;
        for (int i = 0; i < 16; i++)
            if (secret[i / 4] == guess[i % 4]) bulls += i / 4 == i % 4, cows += i / 4 != i % 4;
        printf("%d %d\n", bulls, cows);
    }
    return 0;
}
