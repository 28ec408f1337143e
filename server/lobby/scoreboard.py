"""A lobby's running score. It goes by name, so it outlasts leaving and coming back."""

from collections.abc import Callable, Collection, Iterable, Sequence

from cachetools import LRUCache

from mazehall.server.lobby.state import Contestant, Tally

MAX_REMEMBERED = 128  # winners


class Scoreboard:
    def __init__(self) -> None:
        self.rounds = 0
        self._wins: LRUCache[Contestant, int] = LRUCache(MAX_REMEMBERED)
        self._latest: Sequence[Contestant] = ()

    @property
    def everyone(self) -> tuple[Contestant, ...]:
        return *self._latest, *self._wins

    def add(self, field: Sequence[Contestant], winners: Collection[int]) -> None:
        self._latest = field
        self.rounds += 1
        for seat in winners:
            self._wins[field[seat]] = self._wins.get(field[seat], 0) + 1

    def recast(self, change: Callable[[Contestant], Contestant]) -> None:
        self._latest = tuple(map(change, self._latest))
        for who in [who for who in self._wins if change(who) != who]:
            wins = self._wins.pop(who)
            self._wins[change(who)] = self._wins.get(change(who), 0) + wins

    def scores(self, players: Iterable[Contestant]) -> tuple[Tally, ...]:
        """Of these players and the latest round's runners. Empty until a round has counted."""
        everyone = dict.fromkeys((*self._latest, *players)) if self._latest else {}
        scores = [Tally(who, self._wins.get(who, 0)) for who in everyone]
        return tuple(sorted(scores, key=lambda score: -score.wins))
