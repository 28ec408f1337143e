"""A replay with someone watching it."""

from collections.abc import Sequence

from mazehall.games.engine.moves import View
from mazehall.games.modes import table
from mazehall.games.modes.descent.mode import Descent
from mazehall.games.modes.descent.spectator import DescentSpectator
from mazehall.games.perception.situation import Situation
from mazehall.games.perception.spectator import Spectator
from mazehall.maps.model import Map


def spectator_of(situation: Situation, view: View) -> Spectator | DescentSpectator:
    """A round is first seen from above. A solo game is seen as it was played."""
    if isinstance(situation.mode, Descent):
        return DescentSpectator(situation, above=view is View.ABOVE)
    if situation.mode.shows_runners:
        return Spectator(situation, view, above=True)
    return Spectator(situation, View.FIRST_PERSON, above=view is View.ABOVE)


class Playback:
    def __init__(self, map: Map, recording: bytes, names: Sequence[str]) -> None:
        self.replay = table.replay(map, recording)
        game = self.replay.game
        self.mode = table.MODES[game.setup.mode]
        self.situation = Situation(self.mode, map, game.snapshot(), names)
        self.spectator = spectator_of(self.situation, game.setup.view)

    @property
    def ms(self) -> int:
        return self.situation.snapshot.ms

    @property
    def next_ms(self) -> int | None:
        return self.replay.next_ms

    def is_due(self, ms: float) -> bool:
        """Whether the next step falls by this time."""
        return self.next_ms is not None and self.next_ms <= ms

    def step(self) -> None:
        self.replay.step()
        self.situation = self.situation.after(self.replay.game.snapshot())
        self.spectator.see(self.situation)
