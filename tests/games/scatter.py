"""Maps with every kind of edge in no order, and walks through them, for property tests."""

from random import Random

from hypothesis import strategies as st

from mazehall.games.engine.moves import Action, View
from mazehall.maps import build


def _maze(width, height, dice):
    cells = [dice.choices(range(4), (6, 2, 1, 1), k=4) for _ in range(width * height)]
    return build.maze(width, bytes(n | e << 2 | s << 4 | w << 6 for n, e, s, w in cells))


def _dungeon(width, height, dice):
    rows = [" " + "".join(dice.choices(" .#", (4, 1, 1), k=2 * width)) for _ in range(height)]
    return build.dungeon(rows, (1, 1))


MAPS = st.builds(
    lambda make, width, height, seed: make(width, height, Random(seed)),
    st.sampled_from([_maze, _dungeon]),
    *[st.integers(1, 14)] * 2,
    st.integers(0, 999),
)
WALKS = st.integers(0, 999).map(lambda seed: Random(seed).choices(range(4), (5, 2, 1, 1), k=150))


def act(walk, number):
    """Mostly forward or, from above, mostly away from the top left."""
    return walk.act(Action(number + 4 if walk.view is View.FIRST_PERSON else (number + 1) % 4))
