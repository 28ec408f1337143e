"""A builder at work: a sketch and its history, a cursor, and what moving the cursor does.

A method that can't do as asked raises MapError, and leaves the sketch as it was.
"""

from enum import Enum, auto

from mazehall.games.building.brushes import Brush, End, shades
from mazehall.maps.geometry import COMPASS, GOAL, PLAYER, Cell, Direction, Edge, Position, beside
from mazehall.maps.model import MapError
from mazehall.maps.sketch import edits
from mazehall.maps.sketch.edits import Area, Passage
from mazehall.maps.sketch.history import History
from mazehall.maps.sketch.model import Sketch
from mazehall.maps.things import Thing, ThingColour, ThingKind


class Tool(Enum):
    """What a step of the cursor does."""

    MOVE = auto()
    CARVE = auto()
    BUILD = auto()  # in a maze, along the lines between cells
    SIDES = auto()  # changes that side to the next sort of passage
    AIM = auto()  # puts the passage that is in hand on that side
    FILL = auto()  # stretches a rectangle


class Workbench:
    def __init__(self, sketch: Sketch) -> None:
        self.open(sketch)
        self.in_hand: Brush = shades(ThingKind.KEY)[0]
        self._colour = ThingColour.RED

    def open(self, sketch: Sketch) -> None:
        """With nothing to undo."""
        self.history = History(sketch)
        self.cursor = sketch.start or Position((1, 1))
        self.facing = sketch.facing
        self.tool = Tool.MOVE
        self._corner = self.cursor.cell  # of the rectangle; or the post at that cell's top left

    @property
    def sketch(self) -> Sketch:
        return self.history.sketch

    @property
    def area(self) -> Area:
        """What an edit acts on: the rectangle, or the cursor's cell."""
        return Area.between(
            self._corner if self.tool is Tool.FILL else self.cursor.cell, self.cursor
        )

    @property
    def post(self) -> Cell | None:
        """Where walls are being drawn from, as the cell whose top left corner it is."""
        return self._corner if self.tool is Tool.BUILD and not self.sketch.is_dungeon else None

    def change(self, sketch: Sketch) -> None:
        self.history = self.history.after(sketch, self.cursor)
        self._settle(self.cursor)

    def begin_again(self, sketch: Sketch) -> None:
        self.change(sketch)
        history = self.history
        self.open(self.sketch)
        self.history = history

    def undo(self) -> None:
        if not self.history.past:
            raise MapError("There is nothing more to undo.")
        self.history, cursor = self.history.undo(self.cursor)
        self._retrace(cursor)

    def redo(self) -> None:
        if not self.history.undone:
            raise MapError("There is nothing to redo.")
        self.history, cursor = self.history.redo(self.cursor)
        self._retrace(cursor)

    def take_up(self, tool: Tool) -> None:
        """Or puts it down, if it is in use. With a rectangle, carving or building fills it."""
        passage = {Tool.CARVE: Passage.OPEN, Tool.BUILD: Passage.WALL}.get(tool)
        if passage and self.tool is Tool.FILL:
            self._fill(passage)
            return
        if tool is Tool.SIDES and self.sketch.is_dungeon:
            raise MapError(edits.NO_SIDES)
        self.tool, self._corner = Tool.MOVE if tool is self.tool else tool, self.cursor.cell
        if passage and self.tool is tool and self.sketch.is_dungeon:
            self.change(edits.with_passages(self.sketch, self.area, passage))

    def go_to(self, position: Position) -> None:
        self._settle(position)
        if self.post:
            self._corner = self.cursor.cell

    def go_to_post(self, post: Cell) -> None:
        self._settle(Position(post, self.cursor.floor))
        self._corner = post

    def stretch_from(self, position: Position) -> None:
        self._settle(position)
        self._corner = self.cursor.cell

    def turn(self, quarters: int) -> None:
        self.facing = COMPASS[(self.facing + quarters) % 4]

    def change_floor(self, step: int) -> None:
        """Going down from the last floor adds one."""
        if (floor := self.cursor.floor + step) > len(self.sketch.floors):
            self.change(edits.with_floor_added(self.sketch))
        self._settle(self.cursor._replace(floor=floor))

    def step(self, side: Direction) -> None:
        self.facing, sketch, at = side, self.sketch, self.cursor
        ahead = Position(beside(at.cell, side), at.floor)
        if self.tool is Tool.SIDES:
            passages = list(Passage)
            now = edits.passage_at(sketch, at, side) or Passage.OPEN
            following = passages[(passages.index(now) + 1) % len(passages)]
            self.change(edits.with_passage(sketch, at, side, following))
        elif self.tool is Tool.AIM and isinstance(self.in_hand, Passage):
            self.tool = Tool.MOVE
            self.change(edits.with_passage(sketch, at, side, self.in_hand))
        elif self.post:
            self._draw_wall(side)
        elif ahead.cell in sketch.extent:
            if self.tool in (Tool.CARVE, Tool.BUILD) and sketch.is_dungeon:
                passage = Passage.OPEN if self.tool is Tool.CARVE else Passage.WALL
                self.change(edits.with_passages(sketch, Area.between(ahead.cell, ahead), passage))
            elif self.tool is Tool.CARVE and edits.passage_at(sketch, at, side) is Passage.WALL:
                self.change(edits.with_passage(sketch, at, side, Passage.OPEN))
            self.cursor = ahead

    def drag_to(self, target: Cell) -> None:
        """Builds or stretches, if that is the tool, and else carves. Walls are drawn to a post."""
        tool = self.tool
        try:
            if tool not in (Tool.BUILD, Tool.FILL):
                self.tool = Tool.MOVE
                self.take_up(Tool.CARVE)
            self._step_to(target)
        finally:
            self.tool = tool

    def _step_to(self, target: Cell) -> None:
        while (here := self.post or self.cursor.cell) != target:
            east, south = target[0] - here[0], target[1] - here[1]
            if abs(east) >= abs(south):
                self.step(Direction.EAST if east > 0 else Direction.WEST)
            else:
                self.step(Direction.SOUTH if south > 0 else Direction.NORTH)
            if here == (self.post or self.cursor.cell):
                return

    def toggle_side(self, side: Direction) -> None:
        """Sets it to the passage in hand, or else a wall. If it is that already, opens it."""
        wanted = self.in_hand if isinstance(self.in_hand, Passage) else Passage.WALL
        if edits.passage_at(self.sketch, self.cursor, side) is wanted:
            wanted = Passage.OPEN
        self.facing = side
        self.tool = Tool.MOVE if self.tool is Tool.AIM else self.tool
        self.change(edits.with_passage(self.sketch, self.cursor, side, wanted))

    def place(self, brush: Brush) -> None:
        """At the cursor, or all over the rectangle. A maze's passage waits to be aimed."""
        self.in_hand, sketch, at = brush, self.sketch, self.cursor
        if isinstance(brush, Thing) and brush.colour:
            self._colour = brush.colour
        if self.tool is Tool.FILL:
            self._fill(brush)
        elif isinstance(brush, Thing):
            self.change(edits.with_thing(sketch, at, brush))
        elif brush is End.GOAL:
            self.change(edits.with_goal(sketch, at))
        elif brush is End.START:
            self.facing = sketch.facing.right if sketch.tile(at) == PLAYER else self._open_way()
            self.change(edits.with_start(sketch, at, self.facing))
        elif sketch.is_dungeon:
            self.change(edits.with_passages(sketch, self.area, brush))
        else:
            self.tool = Tool.AIM

    def place_coloured(self, kind: ThingKind) -> None:
        """In the colour that was last used or, on one of its own kind, in the next."""
        choices = shades(kind) + (shades(kind, open=True) if kind is ThingKind.GATE else ())
        there = self.sketch.thing_at(self.cursor)
        if there and there.kind is kind and self.tool is not Tool.FILL:
            self.place(choices[(choices.index(there._replace(mark="")) + 1) % len(choices)])
        else:
            self.place(Thing("", kind, self._colour))

    def pick_up(self) -> None:
        """Takes what is at the cursor in hand, and off the map."""
        tile, thing = self.sketch.tile(self.cursor), self.sketch.thing_at(self.cursor)
        held = thing._replace(mark="") if thing else {PLAYER: End.START, GOAL: End.GOAL}.get(tile)
        if self.tool is not Tool.FILL and held:
            self.in_hand = held
        self.change(edits.erased(self.sketch, self.area))
        if self.tool is Tool.FILL:
            self.tool = Tool.MOVE

    def _open_way(self) -> Direction:
        """The way that the cursor faces or, if a wall is there, the next that has none."""
        (x, y), floor = self.cursor
        edges = int(self.sketch.edge_array(floor)[y - 1, x - 1])
        ways = COMPASS[self.facing :] + COMPASS[: self.facing]
        return next((way for way in ways if edges >> 2 * way & 3 != Edge.WALL), self.facing)

    def _fill(self, brush: Brush) -> None:
        if brush is End.START:
            raise MapError("A map has one start, so it can't fill a rectangle.")
        if isinstance(brush, Passage):
            self.change(edits.with_passages(self.sketch, self.area, brush))
        else:
            thing = brush if isinstance(brush, Thing) else None
            self.change(edits.filled(self.sketch, self.area, thing))
        self.tool = Tool.MOVE

    def _draw_wall(self, way: Direction) -> None:
        extent, (x, y) = self.sketch.extent, beside(self._corner, way)
        if not (0 < x <= extent.width + 1 and 0 < y <= extent.height + 1):
            return
        cell = min(self._corner, (x, y))
        side = Direction.NORTH if way in (Direction.EAST, Direction.WEST) else Direction.WEST
        if cell in extent and beside(cell, side) in extent:
            at = Position(cell, self.cursor.floor)
            self.change(edits.with_passage(self.sketch, at, side, Passage.WALL))
        self.go_to_post((x, y))

    def _retrace(self, cursor: Position) -> None:
        if self.tool in (Tool.AIM, Tool.FILL):
            self.tool = Tool.MOVE
        self.go_to(cursor)

    def _settle(self, position: Position) -> None:
        """Puts the cursor there, or as near as the sketch allows."""
        extent, ((x, y), floor) = self.sketch.extent, position
        cell = max(1, min(x, extent.width)), max(1, min(y, extent.height))
        self.cursor = Position(cell, max(1, min(floor, len(self.sketch.floors))))
        spare = 1 if self.post else 0
        x, y = self._corner
        self._corner = min(x, extent.width + spare), min(y, extent.height + spare)
