"""The table of modes, and starting or replaying a game of any of them."""

from msgspec import convert

from mazehall.games.engine.game import Game
from mazehall.games.engine.recording import Recording, RecordingError, Setup
from mazehall.games.engine.replay import Replay
from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.modes.descent.mode import Descent
from mazehall.games.modes.minotaur.mode import Minotaur
from mazehall.games.modes.mode import Mode
from mazehall.games.modes.race import Race
from mazehall.games.modes.solo import Solo
from mazehall.games.modes.tag.mode import Tag
from mazehall.maps.model import Map

MODES: dict[str, Mode] = {
    Solo.name: Solo(),
    Race.name: Race(),
    Tag.name: Tag(),
    Minotaur.name: Minotaur(),
    Descent.name: Descent(),
}


def lobby_modes() -> list[str]:
    return [name for name, mode in MODES.items() if mode.in_lobbies]


def decoded(mode: str, snapshot: Snapshot) -> Snapshot:
    """A snapshot that has travelled as JSON, with its mode's own state in its own types again."""
    return snapshot._replace(state=convert(snapshot.state, MODES[mode].state_type))


def start(map: Map, setup: Setup) -> Game:
    return Game(map, setup, MODES[setup.mode].rules)


def replay(map: Map, packed: bytes) -> Replay:
    """Raises RecordingError if it is damaged, is of other rules, or can't use this map."""
    recording, end_ms = Recording.unpack(packed)
    try:
        return Replay(map, recording, end_ms, MODES[recording.setup.mode].rules)
    except (KeyError, ValueError) as error:
        raise RecordingError("This recording is of another game.") from error
