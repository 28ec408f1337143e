"""A runner's route in words, for screen readers."""

from collections.abc import Iterator, Sequence

from mazehall.games.perception.situation import Situation
from mazehall.games.routes.route import REGIONS_A_FLOOR, Route, region_of
from mazehall.games.words import counted
from mazehall.maps.model import Map

REGIONS = (
    *("north-west", "north", "north-east"),
    *("west", "middle", "east"),
    *("south-west", "south", "south-east"),
)


def described(situation: Situation, seat: int, route: Route) -> str:
    map, actor, cells = situation.map, situation.snapshot.actors[seat], route.cells()
    name, (first, *rest) = situation.names[seat], _named(map, route.regions)
    if not actor.steps:
        return f"{name} never moved from the {first}."
    way = f"from the {first} through the {', '.join(rest)}" if rest else f"within the {first}"
    at_goal = situation.mode.shows_goals and map.floor(actor.floor).is_goal(actor.pose.cell)
    (last,) = _named(map, [region_of(map, actor.position)])
    end = "at the goal" if at_goal else f"in the {last}"
    covered = counted(len(cells) - cells.count(0), "cell")
    return f"{name} took {counted(actor.steps, 'step')} over {covered}, {way}, and ended {end}."


def _named(map: Map, regions: Sequence[int]) -> Iterator[str]:
    """Where there are several floors, the first region and each change of floor names its own."""
    before = None
    for region in regions:
        floor, ninth = divmod(region, REGIONS_A_FLOOR)
        is_new = map.further and floor != before
        yield f"{REGIONS[ninth]} of floor {floor + 1}" if is_new else REGIONS[ninth]
        before = floor
