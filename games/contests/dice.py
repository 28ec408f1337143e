"""Seeded chance, built on the one method of `random` that every Python version keeps the same."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int) -> None:
        self._source = Random(seed)

    def roll(self) -> float:
        """A number from 0 up to 1."""
        return self._source.random()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.roll() * len(choices))]
