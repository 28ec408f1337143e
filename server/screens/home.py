"""The first screen."""

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import Block, Frame, Ink, Layer, Size, Style
from mazehall.games.modes.table import lobby_modes
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.view import view
from mazehall.maps import formats
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import FixedMenu, Item, Menu
from mazehall.server.screens.picker import Picker
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.maps.catalogue import Catalogue

LOGO = (
    "█▄ ▄█ ▄▀▀▄ ▀▀▀█ █▀▀▀ █  █ ▄▀▀▄ █    █   ",
    "█ ▀ █ █▄▄█  ▄▀  █▀▀  █▀▀█ █▄▄█ █    █   ",
    "█   █ █  █ █▄▄▄ █▄▄▄ █  █ █  █ █▄▄▄ █▄▄▄",
)
PLAIN_LOGO = ("", "M  A  Z  E  H  A  L  L", "======================")
GLOW = (Ink(0xF6CE5B, 11), Ink(0xE8A33D, 11), Ink(0xCF7432, 3))
TAGLINE = "Get lost, together."
DAILY = (
    "One maze for everyone, new each day at midnight UTC.",
    "With an SSH key, your first attempt counts. If you leave it, its clock runs until you return.",
    "Guests get yesterday's.",
)
_CORRIDOR = b"start: 1,3\nWD.E WN.E\nW... ..SE\nW.SE WNSE\n"


class Home(Menu):
    title = "mazehall"
    hints = (("↑↓", "choose"), ("Enter", "select"), ("/", "command"), ("?", "help"), ("q", "quit"))

    def __init__(
        self, catalogue: Catalogue, welcome: Callable[[], Awaitable[Screen | str]] | None = None
    ) -> None:
        self._catalogue = catalogue
        self._welcome = welcome  # looks for a game that the player dropped

    def start(self) -> None:
        if self._welcome:
            self.session.perform(self._welcome)

    def items(self) -> Sequence[Item]:
        return [
            Item("Maze", partial(self._pick, View.FIRST_PERSON), "in first person"),
            Item("Dungeon", partial(self._pick, View.ABOVE), "seen from above"),
            Item("Quick match", "lobby", "play others, now"),
            Item("Lobbies", self._lobbies, ", ".join(lobby_modes())),
            Item("Daily maze", self._daily, "one try, every day"),
            Item("Steiner chain", "steiner", "circles in circles"),
            Item("Scores", self._scores, "boards and replays"),
            Item("Who is here", "who", "watch someone play"),
            Item("Resume", self._resume, "a dropped game"),
            Item("Settings", "settings", "name and display"),
            Item("Quit", self.back),
        ]

    def key(self, key: str) -> None:
        if key != "escape":  # one Escape too many shouldn't hang up
            super().key(key)

    def frame(self, size: Size) -> Frame:
        player = self.session.player
        roomy, tall = size.columns >= 62 and size.rows >= 24, size.rows >= 24
        left = (size.columns - (60 if roomy else 40)) // 2
        top = max(0, (size.rows - 24) // 3)
        logo = _logo(not self.session.profile.has_half_blocks)
        who = f"You are {player.name}, a guest." if player.guest else f"You are {player.name}."
        menu = Rect(left, top + 6 + tall, 40, 12)
        layers: list[Layer] = [
            ((size.columns - logo.width) // 2, top + 1, logo),
            ((size.columns - len(TAGLINE)) // 2, top + 4, widgets.label(TAGLINE, theme.FAINT)),
            *self.layers(menu),
            (left + 3, menu.y + 12, widgets.label(who, theme.FAINT)),
            widgets.footer(size, self.hints),
        ]
        if roomy:
            layers += view(_corridor(), left + 43, top + 6)
        return tuple(layers)

    def text(self) -> list[str]:
        return [*super().text(), f"You are {self.session.player.name}."]

    def _pick(self, way: View) -> None:
        self.session.open(
            Picker(self._catalogue, way, lambda name: self.session.command(f"{way} {name}"))
        )

    def _lobbies(self) -> None:
        items = [
            Item("Browse", "lobbies", "join a lobby that is open"),
            Item("New lobby", "lobby --new", "anyone may join"),
            Item("New private lobby", "lobby --private", "friends need its code"),
            Item("Join by name", partial(self._ask, "Lobby name, and any code: ", self._join)),
        ]
        self.session.open(FixedMenu("lobbies", items))

    def _join(self, answer: str) -> None:
        """Take a name and any code, or the whole of an invitation."""
        name, *rest = re.sub(r"^(.*?\s)??/?lobby\s+", "", answer).split() or [answer]
        self.session.command(
            f"lobby --join {name}" + "".join(f" --code {code}" for code in rest[-1:])
        )

    def _daily(self) -> None:
        items = [Item("Play", "daily"), Item("Today's board", "scores daily")]
        self.session.open(FixedMenu("daily maze", items, *DAILY))

    def _scores(self) -> None:
        def pick(way: View) -> None:
            flag = " --above" if way is View.ABOVE else " --first-person"

            def show(name: str) -> None:
                self.session.command(f"scores {name}{flag}")

            self.session.open(Picker(self._catalogue, way, show, random=False))

        items = [
            Item("Your bests and streaks", "scores"),
            Item("Today's maze", "scores daily"),
            Item("A map in first person", partial(pick, View.FIRST_PERSON)),
            Item("A map from above", partial(pick, View.ABOVE)),
            *(Item(f"Wins: {mode}", f"scores --mode {mode}") for mode in lobby_modes()),
            Item("Latest rounds", "scores --rounds"),
        ]
        self.session.open(FixedMenu("scores", items))

    def _resume(self) -> None:
        if self.session.player.guest:
            self._ask("Resume code: ", lambda code: self.session.command(f"resume {code}"))
        else:
            self.session.command("resume")

    def _ask(self, question: str, then: Callable[[str], None]) -> None:
        self.session.ask(Prompt(question, lambda text: then(text) if text.strip() else None))


@cache
def _logo(plain: bool) -> Block:
    lines = PLAIN_LOGO if plain else LOGO
    return Block(((line, Style(ink, bold=plain)),) for line, ink in zip(lines, GLOW, strict=True))


@cache
def _corridor() -> Sight:
    return Sight(formats.read(_CORRIDOR).map, View.FIRST_PERSON)
