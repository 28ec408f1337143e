"""What a builder can place, with its look and its words."""

from enum import Enum
from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.frame import Style
from mazehall.games.perception.seen_thing import seen_as
from mazehall.games.views.overhead.edge_map import STYLES
from mazehall.games.views.things.table import look_of
from mazehall.maps.sketch.edits import Passage
from mazehall.maps.things import COLOURS, Thing, ThingKind


class End(Enum):
    START = "start"
    GOAL = "goal"


Brush = Thing | Passage | End  # a thing has no mark yet


class BrushLook(NamedTuple):
    glyph: str
    style: Style
    label: str  # in the palette
    name: str
    use: str


START_STYLE = Style(theme.AMBER, bold=True)
_LOOKS: dict[Brush, BrushLook] = {
    End.START: BrushLook("p", START_STYLE, "start", "the start", "placing it again turns it"),
    End.GOAL: BrushLook("★", STYLES["★"], "goal", "a goal", "the run ends at any of them"),
    Passage.WALL: BrushLook("│", theme.WALL, "wall", "a wall", "it stops you"),
    Passage.OPEN: BrushLook("·", theme.WALL, "gap", "a gap", "it takes a wall away"),
    Passage.DOOR: BrushLook("║", STYLES["║"], "door", "a door", "you walk, but can't see, through"),
    Passage.HIDDEN: BrushLook(
        "┆", STYLES["┆"], "hidden", "a hidden passage", "it looks like a wall"
    ),
    Passage.WAY_OUT: BrushLook("→", STYLES["→"], "1-way", "a one-way exit", "no way leads back"),
    Passage.WAY_IN: BrushLook("←", STYLES["←"], "1-way", "a one-way entry", "no way leads out"),
}


def plain(kind: ThingKind) -> Thing:
    return Thing("", kind)


def shades(kind: ThingKind, *, open: bool = False) -> tuple[Thing, ...]:
    return tuple(Thing("", kind, colour, open) for colour in COLOURS)


def brush_look(brush: Brush) -> BrushLook:
    if not isinstance(brush, Thing):
        return _LOOKS[brush]
    look = look_of(seen_as(brush, {}))
    return BrushLook(
        look.glyph, look.style, "open" if brush.open else brush.kind, look.words, look.use
    )


_IN_CELLS: tuple[tuple[Brush, ...], ...] = (
    shades(ThingKind.KEY),
    shades(ThingKind.LOCK),
    shades(ThingKind.LEVER),
    shades(ThingKind.GATE),
    shades(ThingKind.GATE, open=True),
    (End.START, End.GOAL, plain(ThingKind.GEM), plain(ThingKind.TORCH)),
    (plain(ThingKind.SIGN), plain(ThingKind.ICE), plain(ThingKind.PORTAL)),
    (plain(ThingKind.DOWN), plain(ThingKind.UP), plain(ThingKind.PIT)),
    (Passage.WALL, Passage.OPEN),
)
_BETWEEN_CELLS = (Passage.DOOR, Passage.HIDDEN, Passage.WAY_OUT)


def palette(*, dungeon: bool) -> tuple[tuple[Brush, ...], ...]:
    """In rows."""
    return _IN_CELLS if dungeon else (*_IN_CELLS, _BETWEEN_CELLS)
