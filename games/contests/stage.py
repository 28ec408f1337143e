"""The map that a lobby plays when its creator picks none, sized for a round of a minute or two."""

from mazehall.games.contests.state import MAX_SEATS, Mode
from mazehall.games.moves import View
from mazehall.maps import generate
from mazehall.maps.model import Map

FEW = 4  # players, past which a map grows

# Width and height for a few players, and for a full lobby.
_SIZES = {
    (Mode.RACE, View.FIRST_PERSON): ((13, 7), (17, 9)),
    (Mode.RACE, View.ABOVE): ((19, 9), (23, 11)),
    (Mode.TAG, View.FIRST_PERSON): ((9, 6), (19, 11)),
    (Mode.TAG, View.ABOVE): ((30, 15), (74, 25)),
    (Mode.MINOTAUR, View.FIRST_PERSON): ((10, 6), (19, 11)),
    (Mode.MINOTAUR, View.ABOVE): ((38, 15), (74, 25)),
}


def stage(mode: Mode, view: View, seed: int, players: int) -> Map:
    extra = max(0, players - FEW)
    width, height = (
        least + (most - least) * extra // (MAX_SEATS - FEW)
        for least, most in zip(*_SIZES[mode, view], strict=True)
    )
    # A dungeon has too few forks for a race.
    if view is View.FIRST_PERSON or mode is Mode.RACE:
        return generate.maze(width, height, seed)
    return generate.dungeon(width, height, seed)
