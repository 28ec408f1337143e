"""The walls of the daily mazes that have ice, portals or stairs. None means to try again."""

from collections.abc import Iterable
from itertools import pairwise, product
from typing import NamedTuple

from mazehall.maps import build, search
from mazehall.maps.generate import mazes
from mazehall.maps.generate.dice import Dice
from mazehall.maps.generate.mazes import Plan
from mazehall.maps.generate.signs import bearing, signposted
from mazehall.maps.geometry import COMPASS, Cell, Direction, Position, beside
from mazehall.maps.model import Map
from mazehall.maps.step import advance
from mazehall.maps.things import NOTHING, OPENERS, Thing, ThingKind

WIDTH, HEIGHT = 13, 11
MIN_SLIDES = 5
_FLOOR_WIDTH, _FLOOR_HEIGHT = 11, 8  # where there are two
_RINK_COLUMNS, _RINK_ROWS = range(4, 11), range(3, 10)
_RINK_WALLS = 12


class _Part(NamedTuple):
    """A rectangle of a floor, with no way out of it on foot."""

    columns: range
    rows: range
    name: str = ""

    def cells(self) -> list[Cell]:
        return list(product(self.columns, self.rows))

    def inner_cells(self) -> list[Cell]:
        return list(product(self.columns[1:-1], self.rows[1:-1]))


def ice_rink(dice: Dice) -> Map | None:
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
    hint = f"The way off the ice is {bearing(Position(way_in), Position(way_out))}."
    rink = build.with_things(plan.map(start, (goal,)), things)
    rink = signposted(rink, {Position(way_in): hint})
    return rink if _uses(rink, ThingKind.ICE) >= MIN_SLIDES else None


def _uses(map: Map, kind: ThingKind) -> int:
    """How many steps of a par route such a thing acts in."""
    position, held, uses = map.start_position, NOTHING, 0
    for side in search.route(map) or ():
        position, held, _, effects = advance(map, position, held, side)
        uses += any(effect.thing.kind is kind for effect in effects)
    return uses


def portal_ring(dice: Dice) -> Map | None:
    """The quarters form a ring, so there are two ways round to the goal's."""
    plan = Plan(WIDTH, HEIGHT)
    first, _, last, _ = quarters = dice.shuffled(_quarters(WIDTH, HEIGHT))
    spare = {quarter: dice.shuffled(quarter.inner_cells()) for quarter in quarters}
    portals: dict[Cell, tuple[str, _Part]] = {}
    for mark, pair in zip("OPQ@", pairwise([*quarters, first]), strict=True):
        for here, there in (pair, pair[::-1]):
            portals[spare[here].pop()] = mark, there
    approaches: dict[Cell, Cell] = {}
    for quarter in quarters:
        approaches |= _dig(plan, quarter.cells(), dice, portals)
    start = spare[first].pop()
    goal = _farthest(plan, next(cell for cell in portals if cell in last.cells()))
    if len({start, goal, *approaches.values()}) < len(portals) + 2:
        return None
    things = {Position(cell): Thing(mark, ThingKind.PORTAL) for cell, (mark, _) in portals.items()}
    signs = {
        Position(approaches[cell]): f"The portal beside you leads to the {there.name} quarter."
        for cell, (_, there) in portals.items()
    }
    return signposted(build.with_things(plan.map(start, (goal,)), things), signs)


def with_directory(map: Map) -> Map | None:
    """A first sign with the quarter of each key and lever, which decides the way round the ring.

    None if the way round wouldn't matter, par would double back, or the sign would be missed.
    """
    start, goal = map.start_position, next(map.all_goals())
    openers = {
        it.name: quarter_of(at) for at, it in map.all_things() if it.kind in OPENERS.values()
    }
    on_the_way = set(openers.values()) - {quarter_of(start), quarter_of(goal)}
    ahead, *others = {advance(map, start, NOTHING, side).position for side in COMPASS} - {start}
    if len(on_the_way) != 1 or others or map.thing_at(ahead) or _uses(map, ThingKind.PORTAL) != 2:
        return None
    places = "".join(f"The {name} is in the {quarter}. " for name, quarter in openers.items())
    text = f"This is the {quarter_of(start)}. {places}The goal is in the {quarter_of(goal)}."
    return signposted(map, {ahead: text})


def quarter_of(position: Position) -> str:
    x, y = position.cell
    return next(it.name for it in _quarters(WIDTH, HEIGHT) if x in it.columns and y in it.rows)


def two_floors(dice: Dice) -> Map | None:
    """A wall parts the first floor's west from its east, and the second's north from its south."""
    north_west, south_west, north_east, south_east = _quarters(_FLOOR_WIDTH, _FLOOR_HEIGHT)
    onward = dice.pick((north_east, south_east))
    stairs = [dice.pick(quarter.inner_cells()) for quarter in (north_west, south_west, onward)]
    upper, lower = Plan(_FLOOR_WIDTH, _FLOOR_HEIGHT), Plan(_FLOOR_WIDTH, _FLOOR_HEIGHT)
    approaches = _dig(upper, north_west.cells() + south_west.cells(), dice, stairs)
    _dig(upper, north_east.cells() + south_east.cells(), dice, stairs)
    _dig(lower, north_west.cells() + north_east.cells(), dice, stairs)
    _dig(lower, south_west.cells() + south_east.cells(), dice, stairs)
    start = 1, dice.pick((1, _FLOOR_HEIGHT))
    top = upper.map(start, (_farthest(upper, stairs[-1]),))
    things = {Position(cell): Thing("d", ThingKind.DOWN) for cell in stairs}
    things |= {Position(cell, 2): Thing("u", ThingKind.UP) for cell in stairs}
    both = build.stacked([top, lower.map(start)], top.start_position, top.facing)
    signs = {
        Position(approach): "A wall parts the floor below into north and south. The stairs to the "
        f"goal's side are {bearing(Position(approach), Position(stairs[-1]))}."
        for approach in approaches.values()
    }
    return signposted(build.with_things(both, things), signs)


def _quarters(width: int, height: int) -> list[_Part]:
    columns = {"west": range(1, width // 2 + 1), "east": range(width // 2 + 1, width + 1)}
    rows = {"north": range(1, height // 2 + 1), "south": range(height // 2 + 1, height + 1)}
    return [_Part(columns[x], rows[y], f"{y}-{x}") for x, y in product(columns, rows)]


def _dig(plan: Plan, cells: list[Cell], dice: Dice, ends: Iterable[Cell] = ()) -> dict[Cell, Cell]:
    """Makes a maze of these cells, in which `ends` are dead ends. Gives the cell before each."""
    ends = [end for end in ends if end in cells]
    rest = [cell for cell in cells if cell not in ends]
    mazes.dig(plan, rest[0], {}, dice, set(plan.cells).difference(rest))
    approaches = {}
    for end in ends:
        plan.join(end, side := dice.pick([it for it in COMPASS if beside(end, it) in rest]))
        approaches[end] = beside(end, side)
    return approaches


def _farthest(plan: Plan, origin: Cell) -> Cell:
    return search.destination(plan.map(origin))[1]
