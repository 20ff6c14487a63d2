/* Prints without end on the largest test: a 16-bit counter wraps around before it reaches 100,000. */
#include <stdio.h>
#include <string.h>

static char answers[100000][4];

int main(void) {
    char secret[5], guess[5];
    int count = 0;
    for (; scanf("%4s %4s", secret, guess) == 2; count++) {
        char *answer = memcpy(answers[count], "0 0\n", 4);
        for (int i = 0; i < 4; i++)
            if (strchr(secret, guess[i])) answer[secret[i] == guess[i] ? 0 : 2]++;
    }
    for (unsigned short line = 0; line < count; line++)
        for (int i = 0; i < 4; i++) putchar(answers[line][i]);
    return 0;
}
