"""Counts rightly, but writes Result.txt where the judge looks for Output.txt."""

from pathlib import Path

lines: list[str] = []
for secret, guess in map(str.split, Path("Input.txt").read_text().splitlines()):
    bulls = sum(map(str.__eq__, secret, guess))
    lines.append(f"{bulls} {len(set(secret) & set(guess)) - bulls}\n")
Path("Result.txt").write_text("".join(lines))
