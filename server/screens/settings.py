"""The settings, with a sample that changes as they do."""

from collections.abc import Sequence
from functools import partial

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Ink, Row, Style
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import Item, Menu, stepped
from mazehall.server.screens.prompt import Prompt
from mazehall.server.services.preferences import PREFERENCES, chosen
from mazehall.server.terminal.profile import Profile
from mazehall.server.terminal.terminal import Terminal

_SHAPES = "╭─┬─╮ ▓▓░░ ◣◢ ▀▄ ▲ ★"
_RAMP = tuple(
    ("█", Style(Ink((250 - 8 * n) << 16 | (90 + 4 * n) << 8 | 40 + 8 * n, (9, 13, 12)[n // 9])))
    for n in range(26)
)


class SettingsScreen(Menu):
    title = "settings"
    hints = (("↑↓", "choose"), ("←→", "change"), ("Enter", "select"), ("q", "back"))

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def items(self) -> Sequence[Item]:
        player = self.session.player
        kept = "Connect with an SSH key to keep it" if player.guest else "Your SSH key keeps it"
        if player.client.in_browser:
            kept = "This browser keeps it"
        items = [Item("Name", self._rename, player.name, note=kept, editable=True)]
        for name, preference in PREFERENCES.items():
            value = chosen(player.settings, name)
            if value == "auto" and name in Profile._fields:
                value = f"auto: {getattr(self._terminal.profile, name)}"
            turn = partial(self._turn, name)
            items.append(Item(name.capitalize(), None, value, turn, preference.meaning))
        return items

    def preface(self, columns: int) -> list[Row]:
        if self.scrolling:
            return []
        advice = "If you see stray symbols or no colour, change Glyphs or Colours."
        return [
            (("Shapes  ", PLAIN), (_SHAPES, theme.WALL)),
            (("Colours ", PLAIN), *_RAMP),
            *widgets.paragraph(advice, columns, theme.FAINT),
        ]

    def _turn(self, name: str, step: int) -> None:
        current = chosen(self.session.player.settings, name)
        self.session.prefer(name, stepped(PREFERENCES[name].choices, current, step))

    def _rename(self) -> None:
        def rename(name: str) -> None:
            if name.strip():
                self.session.command(f"name -- {name}")

        self.session.ask(Prompt("New name: ", rename))
