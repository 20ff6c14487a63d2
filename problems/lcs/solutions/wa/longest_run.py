"""Wrong: finds the longest run of neighbouring words, but a subsequence may have gaps."""

import sys
from difflib import SequenceMatcher

texts: list[list[str]] = [[]]
for word in sys.stdin.read().split():
    if word == "#":
        texts.append([])
    else:
        texts[-1].append(word)

for first, second in zip(texts[::2], texts[1::2]):
    start, _, length = SequenceMatcher(None, first, second).find_longest_match(0, len(first), 0, len(second))
    print(*first[start : start + length])
