/* Guesses the number whose worst answer leaves the fewest secrets. That never takes more than seven guesses. */
#include <stdio.h>

enum { CODES = 5040, ANSWERS = 25, WIN = 20 };

static int digits[CODES][4], digit_set[CODES], is_open[CODES], left[CODES], left_count;

/* Five times the bulls, plus the cows. */
static int answer(int guess, int secret) {
    int bulls = 0;
    for (int place = 0; place < 4; place++) bulls += digits[guess][place] == digits[secret][place];
    return 4 * bulls + __builtin_popcount(digit_set[guess] & digit_set[secret]);
}

/* A tie goes to a number that can still be the secret, then to the lowest. */
static int choose(void) {
    int best = 0, best_cost = 2 * CODES + 2;
    for (int guess = 0; guess < CODES; guess++) {
        int parts[ANSWERS] = {0}, largest = 0;
        for (int at = 0; at < left_count; at++) {
            int size = ++parts[answer(guess, left[at])];
            if (size > largest) largest = size;
        }
        int cost = 2 * largest + !is_open[guess];
        if (cost < best_cost) best = guess, best_cost = cost;
    }
    return best;
}

int main(void) {
    for (int number = 0; number < 10000; number++) {
        int own[4] = {number / 1000, number / 100 % 10, number / 10 % 10, number % 10};
        int set = 1 << own[0] | 1 << own[1] | 1 << own[2] | 1 << own[3];
        if (__builtin_popcount(set) < 4) continue;
        for (int place = 0; place < 4; place++) digits[left_count][place] = own[place];
        digit_set[left_count] = set;
        is_open[left_count] = 1;
        left[left_count] = left_count;
        left_count++;
    }
    for (int guess = 0;; guess = choose()) {
        int bulls, cows, kept = 0;
        printf("%d%d%d%d\n", digits[guess][0], digits[guess][1], digits[guess][2], digits[guess][3]);
        fflush(stdout);
        if (scanf("%d %d", &bulls, &cows) != 2 || 5 * bulls + cows == WIN) return 0;
        for (int at = 0; at < left_count; at++) {
            is_open[left[at]] = answer(guess, left[at]) == 5 * bulls + cows;
            if (is_open[left[at]]) left[kept++] = left[at];
        }
        left_count = kept;
    }
}
