/* gen SEED SIZE: a count, then that many numbers from -100 to 100. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long long state;

static int below(int bound) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)((state >> 33) % (unsigned)bound);
}

int main(int argc, char **argv) {
    if (argc != 3) return 1;
    state = strtoull(argv[1], NULL, 10);
    int count = 3 + below(3 * atoi(argv[2]));
    printf("%d\n", count);
    while (count-- > 0) printf("%d%c", below(201) - 100, count > 0 ? ' ' : '\n');
    return 0;
}
