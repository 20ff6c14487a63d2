"""Solve an lcs input with RapidFuzz.  Usage: lcs_rapidfuzz.py INPUT

Every text must end in a "#", and no word may hold one.
"""

import sys
from collections import defaultdict
from itertools import count
from pathlib import Path

from rapidfuzz.distance import LCSseq


def longest(first: list[bytes], second: list[bytes]) -> bytes:
    # RapidFuzz compares other items by their hashes alone, which would not be exact.
    numbers: defaultdict[bytes, int] = defaultdict(count().__next__)
    left, right = (list(map(numbers.__getitem__, text)) for text in (first, second))
    common: list[bytes] = []
    for block in LCSseq.editops(left, right).as_matching_blocks():
        common += first[block.a : block.a + block.size]
    return b" ".join(common)


def main() -> None:
    texts = Path(sys.argv[1]).read_bytes().split(b"#")
    for first, second in zip(texts[::2], texts[1::2], strict=False):
        sys.stdout.buffer.write(longest(first.split(), second.split()) + b"\n")


if __name__ == "__main__":
    main()
