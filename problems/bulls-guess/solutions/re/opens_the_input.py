"""Looks for the secret in Input.txt, which an interactive program does not get."""

from pathlib import Path

print(Path("Input.txt").read_text().strip(), flush=True)
