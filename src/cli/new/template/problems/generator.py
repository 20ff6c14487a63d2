"""Prints a random input, given a seed and a size from 1 (tiny) to 100 (the largest)."""

import random
import sys

LIMIT: int = 2_000_000_000

seed, size = map(int, sys.argv[1:3])
random.seed(seed)
most: int = round(LIMIT ** (size / 100))
print(random.randint(-most, most), random.randint(-most, most))
