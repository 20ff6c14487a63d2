"""Makes open() read and write in the test's encoding, as it does on the computer where the test was saved."""

import builtins
import io
import sys

_open = io.open


def _open_as_at_home(
    file: "int | str",
    mode: str = "r",
    buffering: int = -1,
    encoding: "str | None" = None,
    errors: "str | None" = None,
    newline: "str | None" = None,
    closefd: bool = True,
    opener: None = None,
) -> object:
    if "b" not in mode and encoding is None:
        encoding, errors = sys.stdin.encoding, errors or sys.stdin.errors
    return _open(file, mode, buffering, encoding, errors, newline, closefd, opener)


if sys.stdin.encoding.lower() != "utf-8":
    vars(builtins)["open"] = _open_as_at_home
