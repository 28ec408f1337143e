"""What a screen offers, for a terminal that has buttons and a text field of its own."""

from msgspec import Struct


class Button(Struct, frozen=True):
    key: str  # as `keys.py` names it
    label: str
    types: bool  # whether it opens a line: a phone raises its keyboard only within the tap


class MenuArea(Struct, frozen=True):
    """A menu's rows in the window, and which of them has the cursor."""

    x: int
    y: int
    columns: int
    rows: int
    cursor: int


class Offer(Struct, frozen=True):
    buttons: tuple[Button, ...] = ()
    menu: MenuArea | None = None
    line: str | None = None  # the label of the line that is being typed
    typed: str = ""  # what it holds
    share: str = ""  # an invitation or a result, to copy
    way_back: str = ""  # the command that leads back to this game
    described: bool = False
