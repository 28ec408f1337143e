"""A player's surroundings in words, for screen readers. It tells no more than the picture does."""

from collections.abc import Iterable, Iterator

from mazehall.games.figure import Figure, Kind
from mazehall.games.moves import Pose, View
from mazehall.games.survey import DEPTH, Survey
from mazehall.maps.geometry import COMPASS, OFFSETS, Cell, Direction, Edge, beside
from mazehall.maps.model import Map

NOUNS = {Edge.OPEN: "Passage", Edge.WALL: "Wall", Edge.DOOR: "Door", Edge.HIDDEN: "Secret passage"}
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
SUBJECTS = {
    Kind.GOAL: "The goal",
    Kind.TREASURE: "Treasure",
    Kind.GHOST: "The ghost of {}",
    Kind.PLAYER: "{}",
    Kind.CAUGHT: "{}, caught,",
    Kind.IT: "{}, who is It,",
    Kind.MINOTAUR: "The minotaur",
}
MAX_FIGURES = 5


def describe(survey: Survey, pose: Pose, figures: Iterable[Figure] = ()) -> str:
    if pose.cell not in survey.map:
        return f"You are outside the dungeon, at {pose.cell[0]}, {pose.cell[1]}."
    if survey.view is View.ABOVE:
        sides = [(side, side.name.lower()) for side in COMPASS]
    else:
        sides = [(pose.facing, "ahead"), (pose.facing.left, "left"), (pose.facing.right, "right")]
    sentences = [f"{_noun(survey, pose.cell, side)} {word}." for side, word in sides]
    subjects = [(SUBJECTS[one.kind].format(one.name), one.cell) for one in figures]
    subjects += [(SUBJECTS[Kind.GOAL], goal) for goal in _nearest_goal(survey, pose)]
    subjects.sort(key=lambda subject: _apart(subject[1], pose.cell))
    for subject, cell in subjects[:MAX_FIGURES]:
        sentences.append(f"{subject} is {_whereabouts(survey.view, pose, cell)}.")
    return " ".join(sentences)


def _noun(survey: Survey, cell: Cell, side: Direction) -> str:
    edge = survey.looks(cell, side)
    return "Edge" if edge is not Edge.WALL and not survey.map.leads(cell, side) else NOUNS[edge]


def _nearest_goal(survey: Survey, pose: Pose) -> list[Cell]:
    map, cell = survey.map, pose.cell
    if not survey.goals:
        return []
    if survey.view is View.ABOVE:
        return _nearest_seen_goal(survey, cell)
    for _ in range(1, DEPTH):
        if map.edge(cell, pose.facing) is not Edge.OPEN or not map.leads(cell, pose.facing):
            break
        if map.is_goal(cell := beside(cell, pose.facing)):
            return [cell]
    return []


def _nearest_seen_goal(survey: Survey, cell: Cell) -> list[Cell]:
    """Of equals, the first in reading order. It looks only in rows that could hold a nearer one."""
    found: list[tuple[int, int, int]] = []
    for rows_off in range(survey.map.height):
        if found and rows_off > min(found)[0]:
            break
        for y in {cell[1] - rows_off, cell[1] + rows_off}:
            for side in (Direction.WEST, Direction.EAST):
                goals = filter(survey.has_seen, _goals_towards(survey.map, (cell[0], y), side))
                if goal := next(goals, None):
                    found = [min([*found, (_apart(goal, cell), y, goal[0])])]
    return [(x, y) for _, y, x in found]


def _goals_towards(map: Map, cell: Cell, side: Direction) -> Iterator[Cell]:
    """The goals in a cell's row, from that cell to the west or the east."""
    if cell not in map:
        return
    index, first = map.index(cell), map.index((1, cell[1]))
    if side is Direction.WEST:
        index += 1
        while (index := map.goal_mask.rfind(1, first, index)) >= 0:
            yield map.cell(index)
    else:
        while (index := map.goal_mask.find(1, index + 1, first + map.width)) >= 0:
            yield map.cell(index)


def _apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _whereabouts(view: View, pose: Pose, cell: Cell) -> str:
    east, south = cell[0] - pose.cell[0], cell[1] - pose.cell[1]
    if view is View.ABOVE:
        legs = [(-south, "north", "south"), (east, "east", "west")]
    else:
        dx, dy = OFFSETS[pose.facing]
        legs = [
            (east * dx + south * dy, "ahead", "behind you"),
            (south * dx - east * dy, "to your right", "to your left"),
        ]
    # From above, a wall may lie between, so the number is no count of steps.
    unit = "cell" if view is View.ABOVE else "step"
    parts = [f"{_count(abs(n), unit)} {forth if n > 0 else back}" for n, forth, back in legs if n]
    return " and ".join(parts) or "here with you"


def _count(count: int, unit: str) -> str:
    return f"{NUMBERS[count] if count < len(NUMBERS) else count} {unit}{'s' * (count != 1)}"
