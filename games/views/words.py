"""A player's surroundings in words, for screen readers. It tells no more than the picture does."""

from mazehall.games.engine.moves import Pose, View
from mazehall.games.looks import GOAL
from mazehall.games.perception.sight import Sight
from mazehall.games.views.things.table import look_of
from mazehall.maps.geometry import (
    COMPASS,
    Cell,
    Direction,
    Edge,
    ahead_and_right,
    beside,
    cells_apart,
)

NOUNS = {Edge.OPEN: "Passage", Edge.WALL: "Wall", Edge.DOOR: "Door", Edge.HIDDEN: "Secret passage"}
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MAX_FIGURES = 5
MAX_THINGS = 8


def describe(sight: Sight) -> str:
    pose = sight.pose
    if pose.cell not in sight.extent:
        return f"You are outside the dungeon, at {pose.cell[0]}, {pose.cell[1]}."
    if sight.view is View.ABOVE:
        sides = [(side, side.name.lower()) for side in COMPASS]
        goal = _nearest_known_goal(sight)
    else:
        sides = [(pose.facing, "ahead"), (pose.facing.left, "left"), (pose.facing.right, "right")]
        goal = _goal_ahead(sight)
    sentences = [f"{_noun(sight, side)} {word}." for side, word in sides]
    subjects = [(one.look.words.format(one.name), one.cell) for one in sight.figures]
    if goal:
        subjects.append((GOAL.words, goal))
    subjects.sort(key=lambda subject: cells_apart(subject[1], pose.cell))
    subjects = subjects[:MAX_FIGURES]
    if sight.sorts_of_thing:
        subjects = sorted(_things(sight) + subjects, key=lambda it: cells_apart(it[1], pose.cell))
    for subject, cell in subjects:
        sentences.append(f"{subject} is {_whereabouts(sight.view, pose, cell)}.")
    return " ".join(sentences)


def _things(sight: Sight) -> list[tuple[str, Cell]]:
    """All that are next to the player, and of the others the nearest of each sort."""
    here, above = sight.pose.cell, sight.view is View.ABOVE
    subjects, sorts = [], set()
    for cell, thing in sight.known.things_near(here) if above else sight.things_ahead():
        if thing not in sorts or cells_apart(cell, here) <= 1:
            subjects.append((look_of(thing).words.capitalize(), cell))
            sorts.add(thing)
    return subjects[:MAX_THINGS]


def _noun(sight: Sight, side: Direction) -> str:
    edge, at_boundary = sight.edge(side), beside(sight.pose.cell, side) not in sight.extent
    return "Edge" if at_boundary and edge is not Edge.WALL else NOUNS[edge]


def _goal_ahead(sight: Sight) -> Cell | None:
    cell, facing = sight.pose
    for row in sight.ahead()[1:]:
        cell = beside(cell, facing)
        if row.goal:
            return cell
    return None


def _nearest_known_goal(sight: Sight) -> Cell | None:
    """Of equals, the first in reading order. It looks only in rows that could hold a nearer one."""
    here = sight.pose.cell
    best: tuple[int, int, int] | None = None  # its distance, y and x
    for rows_off in range(sight.extent.height):
        if best and rows_off > best[0]:
            break
        for y in {here[1] - rows_off, here[1] + rows_off}:
            for side in (Direction.WEST, Direction.EAST):
                if goal := next(sight.known.goals((here[0], y), side), None):
                    found = cells_apart(goal, here), y, goal[0]
                    best = min(best or found, found)
    return best and (best[2], best[1])


def _whereabouts(view: View, pose: Pose, cell: Cell) -> str:
    east, south = cell[0] - pose.cell[0], cell[1] - pose.cell[1]
    if view is View.ABOVE:
        legs = [(-south, "north", "south"), (east, "east", "west")]
    else:
        ahead, right = ahead_and_right(east, south, pose.facing)
        legs = [(ahead, "ahead", "behind you"), (right, "to your right", "to your left")]
    # From above, a wall may lie between, so the number is no count of steps.
    unit = "cell" if view is View.ABOVE else "step"
    parts = [f"{_count(abs(n), unit)} {forth if n > 0 else back}" for n, forth, back in legs if n]
    return " and ".join(parts) or "here with you"


def _count(count: int, unit: str) -> str:
    return f"{NUMBERS[count] if count < len(NUMBERS) else count} {unit}{'' if count == 1 else 's'}"
