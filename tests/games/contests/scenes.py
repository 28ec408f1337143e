"""Little maps, and ways to play rounds on them."""

from textwrap import dedent

from hypothesis import strategies as st

from mazehall.games.contests.bots import Bot
from mazehall.games.contests.contest import Contest
from mazehall.games.contests.playback import Playback
from mazehall.games.contests.state import Status
from mazehall.games.moves import Action, View
from mazehall.maps import build, formats, paths
from mazehall.maps.geometry import COMPASS, beside


def dungeon(picture):
    lines = dedent(picture).strip("\n").splitlines()
    y = next(y for y, line in enumerate(lines) if "p" in line)
    start = lines[y].index("p") + 1, y + 1
    return build.dungeon([line.replace("p", ".") for line in lines], start)


def maze(picture):
    return formats.read(dedent(picture).lstrip("\n").encode()).map


CORRIDOR = dungeon("p..............>")
RINGS = dungeon("""
    p..........
    .####.####.
    .####.####.
    ...........
    .####.####.
    ..........>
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


def above(map, mode, seats=2, seed=1):
    return Contest(map, mode, View.ABOVE, seed, seats)


def runner(contest, seat=0):
    return contest.snapshot().runners[seat]


def cell(contest, seat=0):
    return runner(contest, seat).pose.cell


def seats_with(contest, status):
    return [seat for seat, r in enumerate(contest.snapshot().runners) if r.status is status]


def events(contest):
    return [(news.kind, news.seat, news.other) for news in contest.snapshot().news]


def wait(contest, ticks):
    for _ in range(ticks):
        contest.tick()


def wait_for(contest, condition):
    while not condition():
        assert not contest.over
        contest.tick()


def steer(contest, seat, target):
    """Ask for one step towards a cell, from above."""
    map, here = contest.map, cell(contest, seat)
    steps = paths.distances(map, [target], backward=True)
    sides = [side for side in COMPASS if map.leads(here, side) and beside(here, side) in steps]
    contest.submit(seat, Action(min(sides, key=lambda side: steps[beside(here, side)])))


def walk(contest, seat, target):
    """Walk to a cell, or until something happens to the walker on the way."""
    status = runner(contest, seat).status
    while cell(contest, seat) != target and runner(contest, seat).status is status:
        assert status in (Status.PLAYING, Status.IT) and not contest.over
        before = cell(contest, seat)
        steer(contest, seat, target)
        while runner(contest, seat).status is status:
            contest.tick()
            if cell(contest, seat) != before or contest.over:
                break


def with_bots(contest, skills, seed=1):
    """Play to the end, and give each snapshot. A seat with no skill stands idle."""
    bots = [
        Bot(contest.map, contest.mode, contest.view, seat, skill, seed)
        for seat, skill in enumerate(skills)
        if skill
    ]
    snapshot = contest.snapshot()
    while not contest.over:
        for bot in bots:
            if (action := bot.decide(snapshot)) is not None:
                contest.submit(bot.seat, action)
        contest.tick()
        snapshot = contest.snapshot()
        yield snapshot


def last(snapshots):
    *_, snapshot = snapshots
    return snapshot


def verify(map, recording):
    """The checksum of a full replay."""
    playback = Playback(map, recording)
    while not playback.done:
        playback.tick()
    return playback.contest.checksum()
