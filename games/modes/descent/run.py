"""A descent as its player drives it: each key acts at once, and their sight follows."""

from mazehall.games.engine.events import Event
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import View
from mazehall.games.engine.recording import Recording, RecordingError, Setup
from mazehall.games.engine.replay import Replay
from mazehall.games.modes.descent.mode import Descent
from mazehall.games.modes.descent.rules import DescentRules
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.perception.situation import Situation
from mazehall.maps.model import Map


class Run:
    def __init__(self, game: Game, view: View) -> None:
        self.game = game
        self.sight = DescentSight(game.map, view)
        self.situation = Situation(Descent(), game.map, game.snapshot(), [""])
        self.sight.see(self.situation)

    @classmethod
    def begun(
        cls, map: Map, seed: int, view: View, rules: type[DescentRules] = DescentRules
    ) -> "Run":
        """The map is `dungeon(seed)`. The recording holds the seed, so it is as secret."""
        return cls(Game(map, Setup(Descent.name, view, seed), rules), view)

    @classmethod
    def resumed(cls, map: Map, packed: bytes, view: View) -> "Run":
        """As it was left, with all that its player had seen. Slow work."""
        recording, end_ms = Recording.unpack(packed)
        if recording.setup.mode != Descent.name:
            raise RecordingError("This recording is of another game.")
        replay = Replay(map, recording, end_ms, DescentRules)
        run = cls(replay.game, view)
        while replay.next_ms is not None:
            replay.step()
            run._look()
        return run

    @property
    def over(self) -> bool:
        return self.game.world.over

    @property
    def won(self) -> bool:
        return bool(self.game.world.winners)

    def act(self, action: int, ms: int = 0) -> list[Event]:
        """Any move of either view, WAIT, or one of USES."""
        events = self.game.act(0, action, ms)
        self._look()
        return events

    def give_up(self) -> None:
        self.game.leave(0)
        self._look()

    def _look(self) -> None:
        self.situation = self.situation.after(self.game.snapshot())
        self.sight.see(self.situation)
