"""The keys that move a player, and the words about them."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from mazehall.games.engine.moves import Action, View
from mazehall.games.frame import Style
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.view import PROMPT as PROMPT_WITHIN
from mazehall.games.views.overhead.thing_marks import RUNNER
from mazehall.games.views.overhead.tiles import PROMPT as PROMPT_ABOVE
from mazehall.games.views.things.table import listed
from mazehall.server.runtime.text import clean
from mazehall.server.services.preferences import chosen

ARROWS = ("up", "right", "down", "left")
KEYPAD = {"8": "up", "6": "right", "2": "down", "4": "left"}
VIEW_HINTS = {View.ABOVE: (), View.FIRST_PERSON: (("v", "view"), ("m", "map"))}
MAX_SIGNS = 40  # in the help, which keeps the latest
LAYOUT_HINT = "The arrows work on any keyboard layout. Letter keys need a Latin one."

_ACTIONS = {  # in the order of the arrows
    View.ABOVE: (Action.NORTH, Action.EAST, Action.SOUTH, Action.WEST),
    View.FIRST_PERSON: (Action.FORWARD, Action.TURN_RIGHT, Action.BACKWARD, Action.TURN_LEFT),
}
_FIRST_NON_LATIN = "\u0370"
_MOVE_WORDS = {"forward": "up", "backward": "down", "back": "down"}  # in first person
_WORDS = {"quit": "q", "help": "?"}


class Letters(NamedTuple):
    """The letters that do what the arrows do."""

    clockwise: str  # from up
    hint: str  # as they are usually listed


class Keymap:
    """One choice of `settings keys`. The arrows work in all of them."""

    def __init__(
        self, above: Letters, first_person: Letters, moved: Mapping[str, str] | None = None
    ) -> None:
        """`moved` has a new key for each of a lobby's hotkeys that is now a move."""
        self._letters = {View.ABOVE: above, View.FIRST_PERSON: first_person}
        self._moved = moved or {}
        self.moves = {
            view: dict(zip((*ARROWS, *letters.clockwise), 2 * _ACTIONS[view], strict=True))
            for view, letters in self._letters.items()
        }

    def hotkey(self, usual: str) -> str:
        return self._moved.get(usual, usual)

    def is_move(self, key: str) -> bool:
        return key in KEYPAD or any(key.lower() in moves for moves in self.moves.values())

    def keys_in(self, line: str, view: View) -> list[str] | None:
        """The keys in a typed line: one key, a word such as "left", or a string of moves."""
        line = KEYPAD.get(line, line.lower())
        words = _WORDS | _MOVE_WORDS if view is View.FIRST_PERSON else _WORDS
        if line in words or line in self.moves[view] or len(line) == 1:
            return [words.get(line, line)]
        keys = [KEYPAD.get(key, key) for key in line.replace(" ", "")]
        return keys if all(key in self.moves[view] for key in keys) else None

    def hint(self, view: View) -> tuple[str, str]:
        return self._letters[view].hint, "move"

    def prompt(self, view: View) -> str:
        """The original game's, but never with letters that don't work."""
        if view is View.ABOVE:
            return PROMPT_ABOVE
        if self is LETTERS:
            return PROMPT_WITHIN
        up, right, down, left = list(self._letters[view].clockwise.upper())
        return f"[{up}] forward, [{down}] backward, turn [{left}] left, [{right}] right or [Q]uit?"

    def help(self, view: View) -> str:
        """For a game's help page."""
        up, right, down, left = list(self._letters[view].clockwise)
        if view is View.ABOVE:
            return f"Keys:\n  {left} {right} {up} {down}   Left, right, up, down. Or the arrows"
        return f"""\
Keys:
  {up} {down}       Forward, backward. Or ↑ ↓
  {left} {right}       Turn left, right. Or ← →
  m         Automap on or off
  v         The wide view or the 16x15 one, for this visit"""


_WASD, _VI = Letters("wdsa", "w a s d"), Letters("kljh", "h j k l")
LETTERS = Keymap(Letters("urdl", "l r u d"), Letters("frbl", "f b l r"))
KEYMAPS = {
    "letters": LETTERS,
    "wasd": Keymap(_WASD, _WASD, {"a": "o", "s": "p"}),
    "vi": Keymap(_VI, _VI, {"h": "c"}),
}

_ANYWHERE = """\
  /         A command
  q         Back

On the map:
"""
_THINGS = "Things on this map:"
_TILES = """\
  p         You; in first person, an arrow
  #         A block
  >         A goal
  ·         On the automap, floor that you have seen"""
_EDGES = """\
  p         You; in first person, an arrow
  ★         A goal
  ║         A door: walk through it
  →         A one-way passage
  ┆         A hidden passage that you have found
  ·         On the automap, floor that you have seen

A hidden passage looks just like a wall, until you walk into it."""


def keymap(settings: Mapping[str, str]) -> Keymap:
    return KEYMAPS[chosen(settings, "keys")]


def legend(sight: Sight | None) -> str:
    """The end of a game's help page."""
    text = _ANYWHERE + (_TILES if sight and sight.is_dungeon else _EDGES)
    if not sight:
        return text
    if looks := listed(sight.sorts_of_thing):
        lines = [f"  {glyph:10}{it.words.capitalize()}: {it.use}" for glyph, it in looks.items()]
        text += "\n".join([f"\n\n{_THINGS}", *lines, f"  {RUNNER:10}Anyone else"])
    if sight.dark:
        text += "\n\nIt is dark: you see only two cells, until you take a torch."
    return text


def signs_read(sight: Sight | None) -> str:
    """The start of a game's help page."""
    signs = list(enumerate(sight.signs.values(), 1))[-MAX_SIGNS:] if sight else []
    lines = "".join(f"  {number:<2}  {clean(words)}\n" for number, words in signs)
    return lines and f"Signs, in the order that you read them:\n{lines}\n"


def glyph_styles(sight: Sight) -> dict[str, dict[str, Style]]:
    """For the things in the legend, under their heading."""
    return {_THINGS: {glyph: look.style for glyph, look in listed(sight.sorts_of_thing).items()}}


def is_non_latin(key: str) -> bool:
    """Whether a key comes from a layout, such as Greek or Thai, that has none of our letters."""
    return key >= _FIRST_NON_LATIN and unicodedata.category(key)[0] in "LM"
