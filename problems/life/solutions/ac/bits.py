"""Holds the whole field in one integer, and counts the neighbours of all its cells at once."""

header = input().split()
rows, cols, generations = map(int, header[:3])
is_torus = header[3:] == ["torus"]
cells = rows * cols
field = int("".join(input() for _ in range(rows)).replace("*", "1"), 2)

everything = (1 << cells) - 1
last_col = int(("0" * (cols - 1) + "1") * rows, 2)
first_col = last_col << (cols - 1)


def with_neighbours_above_and_below(bits: int) -> list[int]:
    up, down = bits << cols, bits >> cols
    if is_torus:
        up, down = up | bits >> (cells - cols), down | bits << (cells - cols)
    return [bits, up & everything, down & everything]


for _generation in range(generations):
    left, right = (field & ~first_col) << 1, (field & ~last_col) >> 1
    if is_torus:
        left, right = left | (field & first_col) >> (cols - 1), right | (field & last_col) << (cols - 1)
    _itself, *neighbours = (moved for bits in (field, left, right) for moved in with_neighbours_above_and_below(bits))
    ones = twos = crowded = 0
    for neighbour in neighbours:
        carry = ones & neighbour
        ones, twos, crowded = ones ^ neighbour, twos ^ carry, crowded | twos & carry
    field = twos & ~crowded & (ones | field)

picture = f"{field:0{cells}b}".replace("1", "*")
for start in range(0, cells, cols):
    print(picture[start : start + cols])
