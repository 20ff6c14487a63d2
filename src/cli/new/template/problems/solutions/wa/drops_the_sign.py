"""A likely mistake. `olymp test` fails if no test catches it."""

a, b = map(int, input().split())
print(abs(a + b))
