"""Wrong: takes each word that still fits, though an early match may cost several later ones."""

import sys

texts: list[list[str]] = [[]]
for word in sys.stdin.read().split():
    if word == "#":
        texts.append([])
    else:
        texts[-1].append(word)

for first, second in zip(texts[::2], texts[1::2]):
    answer: list[str] = []
    start = 0
    for word in first:
        if word in second[start:]:
            start = second.index(word, start) + 1
            answer.append(word)
    print(*answer)
