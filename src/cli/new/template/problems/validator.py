"""Reads an input on stdin. Exits with 0 if it is valid, and otherwise says why not."""

import re
import sys

LIMIT: int = 2_000_000_000

text: str = sys.stdin.read()
if not re.fullmatch(r"-?[0-9]+ -?[0-9]+\n?", text):
    sys.exit("expected one line with two whole numbers")
if any(abs(int(word)) > LIMIT for word in text.split()):
    sys.exit(f"a number is further from 0 than {LIMIT}")
