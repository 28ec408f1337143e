"""What the editor says: its keys, its help, and the lines under the map."""

from mazehall.games import theme
from mazehall.games.building.brushes import brush_look
from mazehall.games.building.workbench import Tool, Workbench
from mazehall.games.frame import PLAIN, Run
from mazehall.games.words import counted
from mazehall.maps.geometry import GOAL, PLAYER
from mazehall.maps.sketch.review import Review, Tint
from mazehall.server.runtime.text import clean
from mazehall.server.screens.widgets import Hints

# The most needed come first, since a small window shows only some. No move uses these letters.
KEYS: Hints = (
    ("c", "carve"),
    ("b", "build"),
    ("1", "key"),
    ("2", "lock"),
    ("8", "goal"),
    ("x", "erase"),
    ("p", "palette"),
    ("z", "undo"),
    ("e", "doors"),
    ("y", "redo"),
    ("f", "fill"),
    ("7", "start"),
    ("3", "lever"),
    ("4", "gate"),
    ("5", "gem"),
    ("6", "ice"),
    ("9", "sign"),
    ("0", "portal"),
    ("<", "floor up"),
    (">", "floor down"),
    ("[", "stair up"),
    ("]", "stair down"),
    ("-", "pit"),
    ("i", "torch"),
    ("g", "test here"),
    ("n", "problem"),
    (",", "look left"),
    (".", "look right"),
    ("o", "overlay"),
    ("v", "preview"),
)
FOOTER: Hints = (("t", "test"), ("m", "menu"), ("?", "help"), ("q", "leave"))
WIDE_FOOTER: Hints = (("arrows", "move"), ("Space", "place again"), *FOOTER)
OVERLAY = "The overlay:"  # a heading in the help
HELP = """\
Walls:
  {moves}   Move the cursor, through walls too. Or the arrows
  c         Carve: open a way wherever you move. c again stops
  b         Build: draw walls wherever you move. b again stops
  e         Doors: each arrow steps that side through wall, door, hidden, one-way and open

Things:
  1 2 3 4   Key, lock, lever, gate. Press again for the next colour
  5 6 9 0   Gem, ice, sign, portal
  [ ] - i   Stair up, stair down, pit, torch
  7 8       The start, a goal. 7 again turns the start
  p         The palette, which has everything
  Space     Place the last thing again
  x         Erase. Space then puts it down elsewhere
  f         Fill: stretch a rectangle, then press c, b, x, p or a thing's key

The map:
  z y       Undo, redo
  < >       The floor above, below. > on the last adds one
  m         The menu: title, theme, view, darkness and size
  t g       Test from the start, or from the cursor
  n         Go to the next problem
  , .       Turn the cursor, to look about
  o v       The overlay, the preview: on or off
  q         Leave. Your work is saved as you go

The overlay:
  ·         The shortest route
  ░         No player can get here
  x         A trap: no way may lead on from here
  !         A problem. The cursor on it says what

The mouse:
  Click     Go there, or add or remove a wall. Twice places the last thing
  Drag      Carve, or build after b, or stretch after f
  Right     Erase
  Wheel     Scroll"""
BY_HAND = (
    "Write the map in a text file, and store it with the SSH command 'draft NAME < FILE'. "
    "For this draft, that is: draft {name} < FILE"
)
_TOOLS = {
    Tool.CARVE: "Carving: move to open a way. c stops.",
    Tool.BUILD: "Building: move to draw walls. b stops.",
    Tool.SIDES: "Each arrow changes that side: door, hidden, one-way, open, wall. e stops.",
}
_TINTS: dict[int, str] = {
    Tint.UNREACHED: "Out of reach.",
    Tint.TRAP: "A player can be trapped here.",
}


def verdict(review: Review | None) -> Run:
    """Of the whole map."""
    if not review:
        return "Checking…", theme.FAINT
    words = [f"Par {review.par}."] if review.playable else []
    if problems := review.problems:
        first = problems[0]
        words.append(f"({first.position}) {first.words}" if first.position else first.words)
        if len(problems) > 1:
            words.append(f"n: {len(problems) - 1} more.")
        return " ".join(words), theme.ACCENT if review.playable else theme.BAD
    return f"{words[0]} No traps.", theme.GOOD


def under_cursor(bench: Workbench, review: Review | None) -> Run:
    sketch, at = bench.sketch, bench.cursor
    words = [f"({at})"]
    if thing := sketch.thing_at(at):
        look = brush_look(thing)
        words.append(f"{look.name.capitalize()}: {clean(thing.text) or f'{look.use}.'}")
    elif (tile := sketch.tile(at)) in (PLAYER, GOAL):
        words.append(
            "A goal." if tile == GOAL else f"The start, facing {sketch.facing.name.lower()}."
        )
    if review and review.extent == sketch.extent and at.floor <= len(review.tints):
        if problem := next((it for it in review.problems if it.position == at), None):
            return f"({at}) {problem.words}", PLAIN
        if not sketch.is_block(at):
            words.append(_TINTS.get(review.tints[at.floor - 1][sketch.extent.index(at.cell)], ""))
    return " ".join(words), theme.FAINT


def advice(bench: Workbench, review: Review | None) -> Run:
    """What the keys do now, or else the next thing that a newcomer needs."""
    sketch, tool = bench.sketch, bench.tool
    if tool is Tool.AIM:
        return f"Which side gets {brush_look(bench.in_hand).name}? Press an arrow.", theme.STRONG
    if tool is Tool.FILL:
        size = f"{len(bench.area.xs)}x{len(bench.area.ys)}"
        return f"Fill {size}: c carves, b builds, x erases, p has things. f cancels.", theme.STRONG
    if not sketch.start:
        step = "7 puts the start here."
    elif not sketch.count(GOAL):
        carved = bench.history.past or tool is not Tool.MOVE
        step = "8 puts the goal here." if carved else "Press c, and carve a maze with the arrows."
    elif not sketch.things:
        step = "1 places a key, and 2 its lock."
    else:
        step = "t tests the map." if review and review.playable and tool is Tool.MOVE else ""
    return f"{_TOOLS.get(tool, '')} {'' if tool is Tool.SIDES else step}".strip(), theme.STRONG


def several_goals(count: int) -> str:
    return f"That makes {counted(count, 'goal')}. x erases one." if count > 1 else ""
