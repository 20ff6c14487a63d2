"""Advance a pattern with python-lifelib and print its population.

Usage: life_lifelib.py FILE GENERATIONS STEP
"""

import importlib
import sys

MEMORY_MEGABYTES = 2000


def main() -> None:
    """Run the pattern that the command line names."""
    path, generations, step = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    # Imported by name, since lifelib is optional and has no type stubs.
    lifelib = importlib.import_module("lifelib")
    tree = lifelib.load_rules("b3s23").lifetree(memory=MEMORY_MEGABYTES, n_layers=1)
    pattern = tree.load(path)
    for done in range(0, generations, step):
        pattern = pattern.advance(min(step, generations - done))
    print(pattern.population)


if __name__ == "__main__":
    main()
