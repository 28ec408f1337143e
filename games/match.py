"""A game as a lobby drives it: at a steady tick, with a top speed, and with bots."""

from collections.abc import Mapping, Sequence

from mazehall.games.bots.bot import Bot, Skill
from mazehall.games.bots.puzzler import Puzzler
from mazehall.games.engine.action_queue import ActionQueue
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import TICK_MS, View
from mazehall.games.engine.recording import MAX_SEATS, Setup
from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.modes.table import MODES, start
from mazehall.games.perception.sight import Sight
from mazehall.games.perception.situation import Situation
from mazehall.maps.model import Map

MAX_CELLS = 128 * 128


def unfit(map: Map, mode: str) -> str | None:
    """Why a lobby can't play a mode on a map, in a player's words."""
    if map.width * map.height > MAX_CELLS:
        return f"This map is too large for a lobby, which holds up to {MAX_CELLS:,} cells."
    return MODES[mode].rules.unfit(map)


def prepare(
    map: Map | None,
    mode: str,
    view: View,
    seed: int,
    seats: int,
    things: bool = False,
    last_call: int = 0,
) -> Game:
    """The slow part of starting a match. With no map, the mode makes one."""
    map = map or MODES[mode].make_map(view, seed, seats, things=things)
    hash(map)  # works out its digest now, and not later on the event loop
    return start(map, Setup(mode, view, seed, seats, TICK_MS, last_call))


def _bot(game: Game, seat: int, skill: Skill) -> Bot | Puzzler:
    mode, seed = MODES[game.setup.mode], game.setup.seed * MAX_SEATS + seat
    sight = Sight(game.map, game.setup.view, goals=mode.shows_goals)
    return Bot(sight, mode.tactics, skill, seed) if game.map.plain else Puzzler(sight, skill, seed)


class Match:
    def __init__(self, game: Game, names: Sequence[str], bots: Mapping[int, Skill]) -> None:
        self.game = game
        self.situation = Situation(MODES[game.setup.mode], game.map, game.snapshot(), names)
        self._queue = ActionQueue(game)
        self._bots = {seat: _bot(game, seat, skill) for seat, skill in bots.items()}

    @property
    def snapshot(self) -> Snapshot:
        return self.situation.snapshot

    @property
    def restless(self) -> bool:
        """False when only the clock will change, or run out, until the next action."""
        busy = self._bots or self._queue or self.game.rules.is_restless()
        return bool(busy) and not self.snapshot.over

    def submit(self, seat: int, action: int) -> None:
        """Asks for an action. It is dropped if it isn't allowed, or too much is waiting."""
        self._queue.add(seat, action)

    def leave(self, seat: int) -> None:
        self.game.leave(seat)
        self.situation = self.situation.after(self.game.snapshot())

    def tick(self) -> None:
        now = self.game.world.now
        for seat, bot in self._bots.items():
            if now >= bot.due and not self.snapshot.actors[seat].done:
                bot.sight.see(self.situation, seat)
                if (action := bot.decide(now)) is not None:
                    self.submit(seat, action)
        self.game.tick(now + TICK_MS, self._queue.take(now + TICK_MS))
        self.situation = self.situation.after(self.game.snapshot())
