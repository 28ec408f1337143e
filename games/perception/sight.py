"""All that one player may know, now and remembered. Views and bots read nothing else.

Floors, things, hidden passages, goals, fog and darkness are decided here. It presents the floor
that the player is on, and remembers each. The map itself stays private.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from mazehall.games.engine.moves import Pose, View
from mazehall.games.engine.snapshot import Actor
from mazehall.games.figure import Figure
from mazehall.games.perception import first_person
from mazehall.games.perception.appearance import Appearance
from mazehall.games.perception.cone import REACH, Stance, spot_at
from mazehall.games.perception.explored import ALL_SIDES, Explored
from mazehall.games.perception.first_person import Abreast, Seen
from mazehall.games.perception.known_floor import KnownFloor
from mazehall.games.perception.line_of_sight import DARK_RANGE, is_near, visible
from mazehall.games.perception.noting import Noter
from mazehall.games.perception.seen_thing import SeenThing, portal_pairs, seen_as
from mazehall.games.perception.situation import Situation
from mazehall.maps.geometry import EDGES, OFFSETS, Cell, Direction, Edge, Extent, Position
from mazehall.maps.model import Map
from mazehall.maps.step import Verb
from mazehall.maps.themes import known_theme
from mazehall.maps.things import Belongings, ThingKind


class Sight:
    lit: bool  # whether the whole floor is in plain sight
    dark: bool  # whether the map is dark, and the player has no torch
    floor: int  # the number of the one that is presented
    known: KnownFloor  # what is remembered of it

    def __init__(self, map: Map, view: View, *, lit: bool = False, goals: bool = True) -> None:
        """With `lit` there is no fog, though a dark map still needs its torch."""
        self.view = view
        self.extent = Extent(map.width, map.height)
        self.is_dungeon = bool(map.rows)
        self.theme = known_theme(map.theme)
        self.floors = len(map.floors)
        self.actor = Actor.at_start(map)
        self.known_floors: dict[int, KnownFloor] = {}  # those that have been visited
        self.signs: dict[Position, str] = {}  # those that have been read, in that order
        self.revisits = False  # whether the latest step was into a lock that had been opened before
        self._opened: set[Position] = set()
        things = {thing for floor in map.floors for thing in floor.things.values()}
        self._pairs = portal_pairs(things)
        # What the map has, though not where.
        self.sorts_of_thing = frozenset(seen_as(thing, self._pairs) for thing in things)
        self.gems = map.count(ThingKind.GEM)
        self._map = map
        self._fogless = lit
        self._goals = goals
        self._noters: dict[int, Noter] = {}
        self._figures: Sequence[Figure] = ()
        self._situation: Situation | None = None
        self._seat: int | None = None
        self._hold(self.actor.held)
        self._present(map.start_floor)
        if self.dark:
            self._look_about()

    # Taking things in.

    def see(self, situation: Situation, seat: int) -> None:
        self.surround(situation, seat)
        self.follow(situation.snapshot.actors[seat])

    def follow(self, actor: Actor) -> None:
        """Takes in an actor's latest move, and what can be seen from where they are."""
        before, self.actor = self.actor, actor
        if actor.held != before.held:
            self._hold(actor.held, self._only_taken(actor))
        if (crossing := actor.last_step) and crossing != before.last_step:
            self._noter_of(crossing.floor).cross(crossing)
        for met in actor.met:
            noter = self._noter_of(met.at.floor)
            if not self.lit:
                noter.note(self.extent.index(met.at.cell), 0)
            if met.verb is Verb.JUMPED:
                noter.known.jumps[met.at.cell] = actor.position
            elif met.verb is Verb.READ:
                self.signs[met.at] = met.thing.text
            elif met.verb is Verb.PASSED and actor.steps != before.steps:
                self.revisits = met.thing.kind is ThingKind.LOCK and met.at in self._opened
                self._opened.add(met.at)
        if actor.floor != self.floor:
            self._present(actor.floor)
        if not self.lit and actor.pose.cell in self.extent:
            self._look_about()

    def surround(self, situation: Situation, seat: int | None) -> None:
        """Takes in the world and its figures, apart from the one in the player's own seat."""
        self._situation, self._seat = situation, seat
        if situation.map is not self._map:
            if first := self._noters.get(1):  # no other floor is ever changed
                if self.lit and situation.map.edges != self._map.edges:
                    first.known.explored.revisions += 1
                first.appearance.floor = situation.map
            self._map = situation.map

    def show(self, figures: Iterable[Figure]) -> None:
        """Takes in figures that are no part of the game, such as a ghost."""
        in_line = None if self.lit else self._in_line()
        here = (one for one in figures if one.floor == self.floor)
        self._figures = [one for one in here if in_line is None or one.cell in in_line]

    def whole(self, floor: int | None = None) -> "Sight":
        """All of a floor from above, with its things as they began, for when the game is over."""
        sight = Sight(self._map, View.ABOVE, lit=True, goals=self._goals)
        sight.actor = self.actor
        sight._hold(Belongings(torch=True))
        sight._present(floor or self.floor)
        if noter := self._noters.get(sight.floor):
            sight._appearance.found = noter.appearance.found
        return sight

    # Now.

    @property
    def pose(self) -> Pose:
        return self.actor.pose

    @property
    def sign(self) -> str:
        """The text of the one that the player stands on. Only a step leads there, so it is read."""
        thing = self._map.thing_at(self.actor.position)
        return thing.text if thing else ""

    @property
    def figures(self) -> Sequence[Figure]:
        """Those on this floor that are in a clear line, in any direction."""
        if not (situation := self._situation):
            return self._figures
        if self.lit:
            return situation.everyone(self.floor)
        cell = self.pose.cell
        seen = situation.seen_from(cell, self.floor, self._seat)
        return tuple(one for one in seen if is_near(cell, one.cell)) if self.dark else seen

    @property
    def marks_player(self) -> bool:
        """False for a spectator above a round, where every runner is one of the figures."""
        among_figures = self.lit and self._situation and self._situation.mode.shows_runners
        return not among_figures and self.floor == self.actor.floor

    @property
    def senses(self) -> Any:
        """What the mode lets this player tell without seeing it."""
        assert self._situation and self._seat is not None
        return self._situation.mode.senses(self._situation.snapshot, self._seat)

    def edge(self, side: Direction) -> Edge:
        """A side of the player's own cell."""
        return EDGES[self._appearance.edges(self.extent.index(self.pose.cell)) >> 2 * side & 3]

    def ahead(self) -> list[Abreast]:
        """The player's own row of cells and those beyond it, as far as the 16x15 view goes."""
        return first_person.rows_ahead(self._appearance, self.actor.pose)

    def things_ahead(self) -> list[tuple[Cell, SeenThing]]:
        """Those that can be seen in the same rows, the nearest first."""
        return list(first_person.things_ahead(self._appearance, self.actor.pose))

    def look(self, pose: Pose, stance: Stance) -> list[Seen]:
        """What the wide view shows, the nearest first. All of it is remembered.

        The pose is the player's own or, while a move glides, one that they have just passed.
        """
        cone = spot_at(stance, DARK_RANGE if self.dark else REACH, 0, 0)
        explored = None if self.lit else self.known.explored
        return first_person.cast(self._appearance, pose, cone, explored)

    def cells_in_view(self) -> list[Cell]:
        """In first person, nobody sees behind them."""
        (x, y), (dx, dy) = self.pose.cell, OFFSETS[self.pose.facing]
        cells = self._in_line()
        if self.view is View.ABOVE:
            return list(cells)
        return [cell for cell in cells if (cell[0] - x) * dx + (cell[1] - y) * dy >= 0]

    def goals_in_view(self) -> list[Cell]:
        floor = self._appearance.floor
        return [cell for cell in self.cells_in_view() if self._goals and floor.is_goal(cell)]

    def things_in_view(self) -> list[tuple[Cell, SeenThing]]:
        thing_in = self._appearance.thing
        return [(cell, thing) for cell in self.cells_in_view() if (thing := thing_in(cell))]

    def _in_line(self) -> frozenset[Cell]:
        return visible(self._appearance.floor, self.pose.cell, dark=self.dark)

    def _look_about(self) -> None:
        noter, pose = self._noter, self.actor.pose
        if self.view is View.ABOVE:
            for cell in self._in_line():
                noter.note(self.extent.index(cell), ALL_SIDES)
        else:
            noter.look_ahead(pose)
        if self.dark and self.is_dungeon:
            noter.feel_blocks(pose.cell, self.cells_in_view())

    def _only_taken(self, actor: Actor) -> list[Position] | None:
        """Where an actor's latest move took a thing, if nothing else has come or gone."""
        taken = [met.at for met in actor.met if met.verb is Verb.TOOK]
        held = self._held.taking(self._map.numbers[taken[0]]) if taken else self._held
        return taken if (held.taken, held.torch) == (actor.held.taken, actor.held.torch) else None

    def _hold(self, held: Belongings, taken: list[Position] | None = None) -> None:
        self._held = held
        self.dark = self._map.dark and not held.torch
        self.lit = self._fogless and not self.dark
        for noter in self._noters.values():
            self._update_noter(noter)
            noter.known.explored.revisions += taken is None
        for at in taken or ():
            self._noter_of(at.floor).known.explored.touch(self.extent.index(at.cell))

    def _update_noter(self, noter: Noter) -> None:
        noter.appearance.held, noter.known.lit, noter.known.dark = self._held, self.lit, self.dark

    def _present(self, floor: int) -> None:
        self.floor, self._noter = floor, self._noter_of(floor)
        self.known, self._appearance = self._noter.known, self._noter.appearance

    def _noter_of(self, floor: int) -> Noter:
        if floor not in self._noters:
            map = self._map
            explored = Explored(0 if self._fogless and not map.dark else len(map.edges))
            noter = Noter(Appearance(map, floor, self._goals, self._pairs), explored)
            self._noters[floor], self.known_floors[floor] = noter, noter.known
            self._update_noter(noter)
        return self._noters[floor]
