"""Remembers all four turns of every pattern."""

import sys

Pattern = frozenset[tuple[int, int]]


def outcome(size: int, moves: list[list[str]]) -> str:
    seen: set[Pattern] = set()
    board: Pattern = frozenset()
    for number, (row, col, _) in enumerate(moves, start=1):
        board ^= {(int(row), int(col))}
        if board in seen:
            return f"Player {1 + number % 2} wins on move {number}"
        for _ in range(4):
            board = frozenset((x, size + 1 - y) for y, x in board)
            seen.add(board)
    return "Draw"


while (side := int(sys.stdin.readline() or 0)) > 0:
    print(outcome(side, [input().split() for _ in range(2 * side)]))
