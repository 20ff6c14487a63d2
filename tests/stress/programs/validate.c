/* Accepts a count of at least 2, then exactly that many numbers. */
#include <stdio.h>

int main(void) {
    int count, value;
    if (scanf("%d", &count) != 1 || count < 2 || getchar() != '\n') return 1;
    while (scanf("%d", &value) == 1) count--;
    return count != 0;
}
