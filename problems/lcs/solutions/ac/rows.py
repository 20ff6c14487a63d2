"""Keeps one row of the table, with a whole subsequence in each of its cells."""

import sys

texts: list[list[str]] = [[]]
for word in sys.stdin.read().split():
    if word == "#":
        texts.append([])
    else:
        texts[-1].append(word)

for first, second in zip(texts[::2], texts[1::2]):
    above: list[tuple[str, ...]] = [()] * (len(second) + 1)
    for word in first:
        row: list[tuple[str, ...]] = [()]
        for index, other in enumerate(second):
            row.append((*above[index], word) if word == other else max(above[index + 1], row[-1], key=len))
        above = row
    print(*above[-1])
