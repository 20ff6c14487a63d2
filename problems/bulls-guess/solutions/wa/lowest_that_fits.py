"""Guesses the lowest number that fits all the answers, which takes up to nine guesses."""

from itertools import permutations


def answer(guess: str, secret: str) -> str:
    bulls = sum(guess[place] == secret[place] for place in range(4))
    return f"{bulls} {len(set(guess) & set(secret)) - bulls}"


def main() -> None:
    secrets = ["".join(digits) for digits in permutations("0123456789", 4)]
    while True:
        guess = secrets[0]
        print(guess, flush=True)
        told = input()
        if told == "4 0":
            return
        secrets = [secret for secret in secrets if answer(guess, secret) == told]


main()
