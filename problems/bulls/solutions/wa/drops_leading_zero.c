/* Wrong: takes digits off a number until it is 0, and so never sees a leading zero. */
#include <stdio.h>

int main(void) {
    int secret, guess;
    while (scanf("%d %d", &secret, &guess) == 2) {
        int bulls = 0, cows = 0;
        for (int hidden = secret, i = 0; hidden > 0; hidden /= 10, i++)
            for (int tried = guess, j = 0; tried > 0; tried /= 10, j++)
                if (hidden % 10 == tried % 10) bulls += i == j, cows += i != j;
        printf("%d %d\n", bulls, cows);
    }
    return 0;
}
