"""A whole mode in one module, to show that the engine needs nothing else.

It is turn-based: a mole takes one step each time that a player acts. Players may dig through the
wall that they face, which changes the map. The first to a goal wins, unless the mole gets them all.
"""

from typing import ClassVar, NamedTuple

from mazehall.games import theme
from mazehall.games.engine.moves import FIRST_OWN_ACTION, View
from mazehall.games.engine.rules import Rules
from mazehall.games.engine.snapshot import Status
from mazehall.games.figure import Figure, Look
from mazehall.games.looks import PLAYER
from mazehall.games.modes.mode import Mode, Notice, OwnKey
from mazehall.maps import search
from mazehall.maps.geometry import COMPASS, Cell, Edge, beside
from mazehall.maps.step import step

DIG = FIRST_OWN_ACTION
MOLE = Look("mole", 4, "The mole", (("(M)",),) * 3, PLAYER.shape, glyph="M")


class BurrowState(NamedTuple):
    mole: Cell


class BurrowRules(Rules):
    own_actions = (DIG,)

    def __init__(self, world, dice):
        super().__init__(world, dice)
        x, y = world.map.start
        self.mole = world.map.width + 1 - x, world.map.height + 1 - y

    def act(self, seat, action):
        acted = self.dig(seat) if action == DIG else super().act(seat, action)
        if acted:
            self.end_turn(seat)
        return acted

    def dig(self, seat):
        world, (cell, facing) = self.world, self.world.actors[seat].pose
        if world.map.edge(cell, facing) is not Edge.WALL or beside(cell, facing) not in world.map:
            return False
        world.set_edge(cell, facing, Edge.OPEN)
        world.set_edge(beside(cell, facing), facing.back, Edge.OPEN)
        world.report("dug", seat)
        return True

    def end_turn(self, seat):
        world, cell = self.world, self.world.actors[seat].pose.cell
        if world.map.is_goal(cell):
            world.change(seat, status=Status.FINISHED)
            world.end((seat,))
            return
        away = search.distances(world.map, [cell], backward=True)
        ways = [self.mole, *filter(None, (step(world.map, self.mole, side) for side in COMPASS))]
        self.mole = min(ways, key=lambda way: away.get(way, 999))
        if self.mole == cell:
            world.change(seat, status=Status.HELD)
            if not any(actor.status is Status.PLAYING for actor in world.actors):
                world.end(())

    def state(self):
        return BurrowState(self.mole)


class Burrow(Mode):
    name = "burrow"
    rules = BurrowRules
    state_type = BurrowState
    brief = "Dig to the goal before the mole gets you."
    keys: ClassVar = {"k": OwnKey(DIG, "dig")}
    headlines: ClassVar = {"dug": "{seat} dug through a wall."}
    map_sizes: ClassVar = dict.fromkeys(View, ((5, 5), (9, 9)))

    def figures(self, snapshot, names):
        return [*super().figures(snapshot, names), Figure(MOLE, snapshot.state.mole, theme.BLOOD)]

    def advice(self, snapshot, seat, facing):
        return Notice("The mole is at {},{}.".format(*snapshot.state.mole))
