"""The keys that move a player, and the words about them."""

import unicodedata

from mazehall.games.engine.moves import Action, View
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.view import PROMPT as PROMPT_WITHIN
from mazehall.games.views.overhead.tiles import PROMPT as PROMPT_ABOVE

MOVES = {
    View.ABOVE: {
        **dict.fromkeys(("u", "up"), Action.NORTH),
        **dict.fromkeys(("r", "right"), Action.EAST),
        **dict.fromkeys(("d", "down"), Action.SOUTH),
        **dict.fromkeys(("l", "left"), Action.WEST),
    },
    View.FIRST_PERSON: {
        **dict.fromkeys(("f", "up"), Action.FORWARD),
        **dict.fromkeys(("r", "right"), Action.TURN_RIGHT),
        **dict.fromkeys(("b", "down"), Action.BACKWARD),
        **dict.fromkeys(("l", "left"), Action.TURN_LEFT),
    },
}
KEYPAD = {"8": "up", "6": "right", "2": "down", "4": "left"}
PROMPTS = {View.ABOVE: PROMPT_ABOVE, View.FIRST_PERSON: PROMPT_WITHIN}
MOVE_HINTS = {View.ABOVE: ("l r u d", "move"), View.FIRST_PERSON: ("f b l r", "move")}
VIEW_HINTS = {View.ABOVE: (), View.FIRST_PERSON: (("v", "view"), ("m", "map"))}
LAYOUT_HINT = "The arrows work on any keyboard layout. Letter keys need a Latin one."
_FIRST_NON_LATIN = "\u0370"
_WORDS = {"forward": "f", "backward": "b", "back": "b", "quit": "q", "help": "?"}

MOVE_HELP = {
    View.ABOVE: """\
Keys:
  l r u d   Left, right, up, down. Or the arrows""",
    View.FIRST_PERSON: """\
Keys:
  f b       Forward, backward. Or ↑ ↓
  l r       Turn left, right. Or ← →
  m         Automap on or off
  v         The 16x15 view, or the wide one""",
}
_ANYWHERE = """\
  /         A command
  q         Back

On the map:
"""
_TILES = """\
  p         You; in first person, an arrow
  #         A block
  >         A goal"""
_EDGES = """\
  p         You; in first person, an arrow
  ★         A goal
  ║         A door: walk through it
  →         A one-way passage
  ┆         A hidden passage that you have found

A hidden passage looks just like a wall, until you walk into it."""


def legend(sight: Sight | None) -> str:
    """The end of a game's help page."""
    return _ANYWHERE + (_TILES if sight and sight.is_dungeon else _EDGES)


def is_move(key: str) -> bool:
    return key in KEYPAD or any(key.lower() in moves for moves in MOVES.values())


def is_non_latin(key: str) -> bool:
    """Whether a key comes from a layout, such as Greek or Thai, that has none of our letters."""
    return key >= _FIRST_NON_LATIN and unicodedata.category(key)[0] in "LM"


def keys_in(line: str, view: View) -> list[str] | None:
    """The keys in a typed line: one key, a word such as "left", or a string of moves."""
    line = KEYPAD.get(line, line.lower())
    if line in _WORDS or line in MOVES[view] or len(line) == 1:
        return [_WORDS.get(line, line)]
    keys = [KEYPAD.get(key, key) for key in line.replace(" ", "")]
    return keys if all(key in MOVES[view] for key in keys) else None
