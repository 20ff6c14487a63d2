"""Stands in for resource on Windows. Programs ask it for a deep stack, which they have already."""

RLIM_INFINITY = -1
RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_DATA, RLIMIT_STACK, RLIMIT_NOFILE, RLIMIT_AS = 0, 1, 2, 3, 7, 9


def getrlimit(_resource: int) -> "tuple[int, int]":
    return RLIM_INFINITY, RLIM_INFINITY


def setrlimit(_resource: int, _limits: "tuple[int, int]") -> None:
    pass
