"""Chance from `Random.random` alone: Python promises to keep that sequence, and no other."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    @cached_property
    def _roll(self) -> Callable[[], float]:
        """Made at the first roll, since most games need none and a generator takes 2.5 KB."""
        return Random(self._seed).random

    def fork(self, purpose: str) -> "Dice":
        """Other dice, whose rolls give away neither this seed nor the rolls for another purpose."""
        return Dice(int.from_bytes(hashlib.sha256(f"{self._seed} {purpose}".encode()).digest()))

    def chance(self, probability: float) -> bool:
        return self._roll() < probability

    def between(self, low: int, high: int) -> int:
        """A whole number, with both ends included."""
        return low + int(self._roll() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._roll())
