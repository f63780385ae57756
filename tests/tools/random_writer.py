"""What the writers of random programs share."""
from collections.abc import Callable
from random import Random

RELATIONS = ['=', '<>', '<', '<=', '>', '>=']


class RandomWriter:
    def __init__(self, random: Random, wildnesses: list[float]) -> None:
        self.random = random
        self.lines: list[str] = []
        self.wildness = random.choice(wildnesses)
        self.counters: list[str] = []

    def pick(self, *choices: str | Callable[[], str]) -> str:
        choice = self.random.choice(choices)
        return choice if isinstance(choice, str) else choice()

    def is_wild(self) -> bool:
        return self.random.random() < self.wildness
