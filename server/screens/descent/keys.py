"""The keys of a descent. The digits are the pack's, so they don't move the player."""

from mazehall.games.engine.moves import View
from mazehall.games.modes.descent.mode import Descent
from mazehall.games.modes.descent.state import WAIT
from mazehall.server.screens.controls import KEYPAD, Keymap
from mazehall.server.screens.widgets import Hints

_OWN = {key: own.action for key, own in Descent.keys.items()} | {" ": WAIT}
_WORDS = {"wait": ".", "view": "v"}


def action_of(key: str, keymap: Keymap, view: View) -> int | None:
    return keymap.moves[view].get(key, _OWN.get(key))


def keys_in(line: str, keymap: Keymap, view: View) -> list[str] | None:
    """The keys in a typed line: a word, one key, or a string of moves, waits and slots."""
    line = _WORDS.get(line.lower(), line.lower())
    keys = list(line.replace(" ", ""))
    if all(action_of(key, keymap, view) is not None for key in keys):
        return keys or None
    return None if KEYPAD.keys() & keys else keymap.keys_in(line, view)


def hints(keymap: Keymap, view: View) -> Hints:
    """The most needed first, since a narrow window drops the others."""
    letters, _ = keymap.hint(view)
    own = (".", "wait"), ("v", "view"), ("1-4", "use"), (f"arrows or {letters}", "move")
    return *own, ("x", "give up"), ("?", "explain"), ("q", "leave")


def help(keymap: Keymap, view: View) -> str:
    letters, _ = keymap.hint(view)
    return f"""\
Keys:
  {letters:10}Or the arrows: move. Walk into a monster to strike it
  . Space   Wait a turn
  1 2 3 4   Use an item in your pack
  v Tab     First person, or from above
  m         Automap on or off
  x         Give up
  q         Leave"""
