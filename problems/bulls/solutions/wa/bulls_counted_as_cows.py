"""Wrong: counts every shared digit as a cow, the bulls too."""

import sys

for secret, guess in map(str.split, sys.stdin):
    bulls = sum(map(str.__eq__, secret, guess))
    sys.stdout.write(f"{bulls} {len(set(secret) & set(guess))}\n")
