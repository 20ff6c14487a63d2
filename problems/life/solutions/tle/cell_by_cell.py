"""Right, but too slow: the largest tests ask for 64 million cell updates."""

header = input().split()
rows, cols, generations = map(int, header[:3])
is_torus = header[3:] == ["torus"]
field = [input() for _ in range(rows)]


def is_alive(row: int, col: int) -> bool:
    return (is_torus or (0 <= row < rows and 0 <= col < cols)) and field[row % rows][col % cols] == "*"


def next_cell(row: int, col: int) -> str:
    around = sum(is_alive(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
    return "*" if around == 3 or (around == 2 and is_alive(row, col)) else "0"


for _ in range(generations):
    field = ["".join(next_cell(row, col) for col in range(cols)) for row in range(rows)]
print("\n".join(field))
