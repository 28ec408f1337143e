"""The daily maze, with a twist for each weekday. Its signs let a player reason, and not guess.

Each is made again until it has no trap, and a par that takes a few minutes in first person.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from mazehall.maps import build, search
from mazehall.maps.generate import locks, mazes
from mazehall.maps.generate.dice import Dice
from mazehall.maps.generate.fingerposts import with_fingerposts
from mazehall.maps.generate.mazes import Plan
from mazehall.maps.geometry import COMPASS, Cell, Direction, Position, beside
from mazehall.maps.model import FIRST_PERSON, Map
from mazehall.maps.step import advance
from mazehall.maps.things import NOTHING, OPENERS, Thing, ThingColour, ThingKind

WIDTH, HEIGHT = 13, 11
PARS = range(40, 121)
MIN_SLIDES = 5
_FLOOR_WIDTH, _FLOOR_HEIGHT = 11, 8  # where there are two
_RINK_COLUMNS, _RINK_ROWS = range(4, 11), range(3, 10)
_RINK_WALLS = 12

_RED_LOCK, _GREEN_LOCK, _GOLD_LOCK = (
    locks.coloured(ThingKind.LOCK, colour)
    for colour in (ThingColour.RED, ThingColour.GREEN, ThingColour.GOLD)
)
_BLUE_GATE = locks.coloured(ThingKind.GATE, ThingColour.BLUE)
_RED_GATE = locks.coloured(ThingKind.GATE, ThingColour.RED)
_OPEN_RED_GATE = locks.coloured(ThingKind.GATE, ThingColour.RED, open=True)


class Twist(NamedTuple):
    name: str  # and the map's title
    explanation: str
    theme: str
    walls: Callable[[Dice], Map | None]  # with any ice, portals and stairs; None to try again
    barriers: tuple[Thing, ...] = ()
    dark: bool = False

    def make(self, dice: Dice) -> Map:
        while not (map := self._attempt(dice)):
            pass
        return map

    def _attempt(self, dice: Dice) -> Map | None:
        if not (map := self.walls(dice)):
            return None
        map = replace(map, title=self.name, theme=self.theme, view=FIRST_PERSON, dark=self.dark)
        if not (map := locks.barred(map, self.barriers, dice)) or (par := map.par) not in PARS:
            return None
        if map.portals and not (map := _with_directory(map)):
            return None
        map = with_fingerposts(map, _quarter_of)
        return map and replace(map, par=par)


class _Part(NamedTuple):
    """A rectangle of a floor, with no way out of it on foot."""

    columns: range
    rows: range
    name: str = ""

    def cells(self) -> list[Cell]:
        return list(product(self.columns, self.rows))

    def inner_cells(self) -> list[Cell]:
        return list(product(self.columns[1:-1], self.rows[1:-1]))


def _rink(dice: Dice) -> Map | None:
    plan, ice = Plan(WIDTH, HEIGHT), _Part(_RINK_COLUMNS, _RINK_ROWS).cells()
    shore = [cell for cell in plan.cells if cell not in ice]
    start = 1, dice.pick((1, HEIGHT))
    way_in = _RINK_COLUMNS[0] - 1, dice.pick(_RINK_ROWS)
    way_out = _RINK_COLUMNS[-1] + 1, dice.pick(_RINK_ROWS[1:-1])
    _dig(plan, [cell for cell in shore if cell[0] <= WIDTH // 2], dice)
    _dig(plan, [cell for cell in shore if cell[0] > WIDTH // 2], dice)
    goal = _farthest(plan, way_out)
    inner = product(ice, (Direction.EAST, Direction.SOUTH))
    for cell, side in dice.shuffled(it for it in inner if beside(*it) in ice)[_RINK_WALLS:]:
        plan.join(cell, side)
    plan.join(way_in, Direction.EAST)
    plan.join(way_out, Direction.WEST)
    things = dict.fromkeys(map(Position, ice), Thing("~", ThingKind.ICE))
    hint = f"The way off the ice is {locks.bearing(Position(way_in), Position(way_out))}."
    rink = build.with_things(plan.map(start, (goal,)), things)
    rink = locks.signposted(rink, {Position(way_in): hint})
    return rink if _uses(rink, ThingKind.ICE) >= MIN_SLIDES else None


def _uses(map: Map, kind: ThingKind) -> int:
    """How many steps of a par route such a thing acts in."""
    position, held, uses = map.start_position, NOTHING, 0
    for side in search.route(map) or ():
        position, held, _, effects = advance(map, position, held, side)
        uses += any(effect.thing.kind is kind for effect in effects)
    return uses


def _portals(dice: Dice) -> Map | None:
    """The quarters form a ring, so there are two ways round to the goal's."""
    plan = Plan(WIDTH, HEIGHT)
    first, _, last, _ = quarters = dice.shuffled(_quarters(WIDTH, HEIGHT))
    spare = {quarter: dice.shuffled(quarter.inner_cells()) for quarter in quarters}
    portals: dict[Cell, tuple[str, _Part]] = {}
    for mark, pair in zip("OPQ@", pairwise([*quarters, first]), strict=True):
        for here, there in (pair, pair[::-1]):
            portals[spare[here].pop()] = mark, there
    porches: dict[Cell, Cell] = {}
    for quarter in quarters:
        porches |= _dig(plan, quarter.cells(), dice, portals)
    start = spare[first].pop()
    goal = _farthest(plan, next(cell for cell in portals if cell in last.cells()))
    if len({start, goal, *porches.values()}) < len(portals) + 2:
        return None
    things = {Position(cell): Thing(mark, ThingKind.PORTAL) for cell, (mark, _) in portals.items()}
    signs = {
        Position(porches[cell]): f"The portal beside you leads to the {there.name} quarter."
        for cell, (_, there) in portals.items()
    }
    return locks.signposted(build.with_things(plan.map(start, (goal,)), things), signs)


def _with_directory(map: Map) -> Map | None:
    """A first sign with the quarter of each key and lever, which decides the way round the ring.

    None if the way round wouldn't matter, par would double back, or the sign would be missed.
    """
    start, goal = map.start_position, next(map.all_goals())
    openers = {
        it.name: _quarter_of(at) for at, it in map.all_things() if it.kind in OPENERS.values()
    }
    on_the_way = set(openers.values()) - {_quarter_of(start), _quarter_of(goal)}
    ahead, *others = {advance(map, start, NOTHING, side).position for side in COMPASS} - {start}
    if len(on_the_way) != 1 or others or map.thing_at(ahead) or _uses(map, ThingKind.PORTAL) != 2:
        return None
    places = "".join(f"The {name} is in the {quarter}. " for name, quarter in openers.items())
    text = f"This is the {_quarter_of(start)}. {places}The goal is in the {_quarter_of(goal)}."
    return locks.signposted(map, {ahead: text})


def _quarter_of(position: Position) -> str:
    x, y = position.cell
    return next(it.name for it in _quarters(WIDTH, HEIGHT) if x in it.columns and y in it.rows)


def _two_floors(dice: Dice) -> Map | None:
    """A wall parts the first floor's west from its east, and the second's north from its south."""
    north_west, south_west, north_east, south_east = _quarters(_FLOOR_WIDTH, _FLOOR_HEIGHT)
    onward = dice.pick((north_east, south_east))
    stairs = [dice.pick(quarter.inner_cells()) for quarter in (north_west, south_west, onward)]
    upper, lower = Plan(_FLOOR_WIDTH, _FLOOR_HEIGHT), Plan(_FLOOR_WIDTH, _FLOOR_HEIGHT)
    porches = _dig(upper, north_west.cells() + south_west.cells(), dice, stairs)
    _dig(upper, north_east.cells() + south_east.cells(), dice, stairs)
    _dig(lower, north_west.cells() + north_east.cells(), dice, stairs)
    _dig(lower, south_west.cells() + south_east.cells(), dice, stairs)
    start = 1, dice.pick((1, _FLOOR_HEIGHT))
    top = upper.map(start, (_farthest(upper, stairs[-1]),))
    things = {Position(cell): Thing("d", ThingKind.DOWN) for cell in stairs}
    things |= {Position(cell, 2): Thing("u", ThingKind.UP) for cell in stairs}
    both = build.stacked([top, lower.map(start)], top.start_position, top.facing)
    signs = {
        Position(porch): "A wall parts the floor below into north and south. The stairs to the "
        f"goal's side are {locks.bearing(Position(porch), Position(stairs[-1]))}."
        for porch in porches.values()
    }
    return locks.signposted(build.with_things(both, things), signs)


def _quarters(width: int, height: int) -> list[_Part]:
    columns = {"west": range(1, width // 2 + 1), "east": range(width // 2 + 1, width + 1)}
    rows = {"north": range(1, height // 2 + 1), "south": range(height // 2 + 1, height + 1)}
    return [_Part(columns[x], rows[y], f"{y}-{x}") for x, y in product(columns, rows)]


def _dig(plan: Plan, cells: list[Cell], dice: Dice, ends: Iterable[Cell] = ()) -> dict[Cell, Cell]:
    """Makes a maze of these cells, in which `ends` are dead ends. Gives the cell before each."""
    ends = [end for end in ends if end in cells]
    rest = [cell for cell in cells if cell not in ends]
    mazes.dig(plan, rest[0], {}, dice, set(plan.cells).difference(rest))
    porches = {}
    for end in ends:
        plan.join(end, side := dice.pick([it for it in COMPASS if beside(end, it) in rest]))
        porches[end] = beside(end, side)
    return porches


def _farthest(plan: Plan, origin: Cell) -> Cell:
    return search.destination(plan.map(origin))[1]


_maze = partial(mazes.with_narrows, WIDTH, HEIGHT)
# From Monday.
TWISTS = (
    Twist(
        "Three Locks",
        "Each lock needs the key of its colour. Signs say where to look.",
        "sandstone",
        _maze,
        (_RED_LOCK, _GREEN_LOCK, _GOLD_LOCK),
    ),
    Twist(
        "Seesaw",
        "A lever opens the shut gates of its colour, and shuts the open ones.",
        "foundry",
        _maze,
        (_RED_GATE, _OPEN_RED_GATE, _BLUE_GATE),
    ),
    Twist(
        "Black Ice", "On ice you slide until a wall stops you. Line up the way out.", "ice", _rink
    ),
    Twist(
        "Four Quarters",
        "Portals join the quarters in a ring. Go round the way that passes the key.",
        "hedge",
        _portals,
        (_GOLD_LOCK,),
    ),
    Twist(
        "The Undercroft",
        "A wall cuts you off from the goal. Find the stairs that pass under it.",
        "crypt",
        _two_floors,
        (_GOLD_LOCK,),
    ),
    Twist(
        "Lights Out",
        "It is dark. A torch costs a detour, but may save you a longer one.",
        "cave",
        _maze,
        (_RED_LOCK, _GOLD_LOCK),
        dark=True,
    ),
    Twist(
        "The Grand Tour",
        "Portals, a gate and a lock together. Plan before you jump.",
        "library",
        _portals,
        (_BLUE_GATE, _GOLD_LOCK),
    ),
)
