"""Little maps, and ways to play rounds on them."""

from textwrap import dedent

from hypothesis import strategies as st

from mazehall.games.engine.moves import TICK_MS, Action, View
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.engine.snapshot import Status
from mazehall.games.match import Match, prepare
from mazehall.games.modes.table import replay
from mazehall.maps import build, formats, search
from mazehall.maps.geometry import COMPASS, beside
from mazehall.maps.step import step


def dungeon(picture):
    lines = dedent(picture).strip("\n").splitlines()
    y = next(y for y, line in enumerate(lines) if "p" in line)
    start = lines[y].index("p") + 1, y + 1
    return build.dungeon([line.replace("p", ".") for line in lines], start)


def maze(picture):
    return formats.read(dedent(picture).lstrip("\n").encode()).map


NAMES = [f"p{seat}" for seat in range(MAX_SEATS)]
CORRIDOR = dungeon("p..............>")
RINGS = dungeon("""
    p..........
    .####.####.
    .####.####.
    ...........
    .####.####.
    ..........>
""")
KEEP = dungeon("""
    p....#......
    .###.#.####.
    .#.........#
    .#.##.###...
    ....#.....#>
""")
# The bottom right cell can be entered from above, and never left.
PIT = maze("""
    start: 1,1
    goal: 5,2

    WN.. .N.. .N.. .N.. .N.. .N.E
    W... .... .... .... .... ...E
    W.S. ..S. ..S. ..S. ..SE WNSE
""")
# Any edges at all: one-way passages, traps, doors and hidden passages.
TANGLES = st.binary(min_size=25, max_size=25).map(lambda e: build.maze(5, e, (1, 1), [(5, 5)]))


def started(map, mode, view, seed=1, seats=2):
    """With no map, the mode makes one."""
    return Match(prepare(map, mode, view, seed, seats), NAMES[:seats], {})


def above(map, mode, seats=2, seed=1):
    return started(map, mode, View.ABOVE, seed, seats)


def runner(match, seat=0):
    return match.snapshot.actors[seat]


def cell(match, seat=0):
    return runner(match, seat).pose.cell


def seats_with(match, status):
    return [seat for seat, r in enumerate(match.snapshot.actors) if r.status is status]


def news(match):
    return [(one.kind, one.seat, one.other) for one in match.snapshot.news]


def wait(match, ms):
    for _ in range(ms // TICK_MS):
        match.tick()


def wait_for(match, condition):
    while not condition():
        assert not match.snapshot.over
        match.tick()


def steer(match, seat, target):
    """Ask for one step towards a cell, from above."""
    map, here = match.game.map, cell(match, seat)
    steps = search.distances(map, [target], backward=True)
    sides = [side for side in COMPASS if step(map, here, side) and beside(here, side) in steps]
    match.submit(seat, Action(min(sides, key=lambda side: steps[beside(here, side)])))


def walk(match, seat, target):
    """Walk to a cell, or until the walker is held, finishes, or starts or stops being It."""

    def role():
        return runner(match, seat).status, getattr(match.snapshot.state, "it", None) == seat

    first = role()
    while cell(match, seat) != target and role() == first:
        assert runner(match, seat).status is Status.PLAYING and not match.snapshot.over
        before = cell(match, seat)
        steer(match, seat, target)
        while role() == first:
            match.tick()
            if cell(match, seat) != before or match.snapshot.over:
                break


def with_bots(match, skills):
    """Play a match's game to the end, and give each snapshot. A seat with no skill stands idle."""
    bots = {seat: skill for seat, skill in enumerate(skills) if skill}
    match = Match(match.game, match.situation.names, bots)
    while not match.snapshot.over:
        match.tick()
        yield match.snapshot


def last(snapshots):
    *_, snapshot = snapshots
    return snapshot


def replayed(map, recording):
    """The game at the end of a recording."""
    again = replay(map, recording)
    again.until(float("inf"))
    return again.game
