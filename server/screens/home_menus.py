"""The menus that home leads to."""

import re
from collections.abc import Callable
from functools import partial

from mazehall.games.engine.moves import View
from mazehall.games.modes.table import lobby_modes
from mazehall.server.screens.account import AccountMenu
from mazehall.server.screens.daily_menu import DailyMenu
from mazehall.server.screens.descent.menu import DescentMenu
from mazehall.server.screens.menu import FixedMenu, Item
from mazehall.server.screens.picker import Picker
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import ScreenSession
from mazehall.server.services.daily import Daily
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.progress import Progress
from mazehall.server.store.maps import is_players


class HomeMenus:
    def __init__(self, session: ScreenSession, catalogue: Catalogue, progress: Progress) -> None:
        self._session = session
        self._catalogue = catalogue
        self._progress = progress

    def maps(self, view: View | None) -> None:
        """For `maze` or `dungeon` or, with no view, for `play`."""
        self._pick(view, f"{view or 'play'} {{}}")

    def lobbies(self) -> None:
        items = [
            Item("Browse", "lobbies", "join a lobby that is open"),
            Item("New lobby", "lobby --new", "anyone may join"),
            Item("New private lobby", "lobby --private", "friends need its code"),
            Item("Host an event", "lobby --private --host-only", "without playing"),
            Item("Join by name", partial(self._ask, "Lobby name, and any code: ", self._join)),
        ]
        self._session.open(FixedMenu("lobbies", items))

    def daily(self, daily: Daily, streak: int) -> None:
        self._session.open(DailyMenu(daily, streak))

    def descent(self) -> None:
        self._session.open(DescentMenu())

    def more(self, *, welcome: bool) -> None:
        items = [
            Item("All maps", partial(self.maps, None), "and your bests"),
            Item("A friend's map", partial(self._ask, "PLAYER/NAME: ", self._play), "by its name"),
            Item("All levels", "campaign --list", "of the campaign"),
            Item("Scores", self._scores, "boards and replays"),
            Item("Who is here", "who", "watch someone play"),
            Item("Resume", self._resume, "a dropped game"),
            Item("Settings", "settings", "name, keys and display"),
            Item("Your keys", lambda: self._session.open(AccountMenu()), "link another machine"),
            Item("Help", "help", "every command"),
        ]
        if welcome:
            items.append(Item("Welcome", "welcome", "from your host"))
        self._session.open(FixedMenu("more", items))

    def _pick(self, view: View | None, command: str, *, random: bool = True) -> None:
        def choose(name: str) -> None:
            self._session.command(command.format(name))

        picker = Picker(self._catalogue, view, choose, random=random, progress=self._progress)
        self._session.open(picker)

    def _join(self, answer: str) -> None:
        """Take a name and any code, or the whole of an invitation."""
        name, *rest = re.sub(r"^(.*?\s)??/?lobby\s+", "", answer).split() or [answer]
        options = (
            f" --map {word}" if is_players(word) else f" --code {word}" for word in rest[-1:]
        )
        self._session.command(f"lobby --join {name}{''.join(options)}")

    def _play(self, answer: str) -> None:
        """Take a name, or the whole line that was sent."""
        self._session.command(f"play -- {answer.split()[-1]}")

    def _scores(self) -> None:
        def board(view: View, flag: str) -> Callable[[], None]:
            return partial(self._pick, view, f"scores {{}} {flag}", random=False)

        items = [
            Item("Your bests and streaks", "scores"),
            Item("Today's maze", "scores daily"),
            Item("The Descent", "scores descent"),
            Item("A map in first person", board(View.FIRST_PERSON, "--first-person")),
            Item("A map from above", board(View.ABOVE, "--above")),
            *(Item(f"Wins: {mode}", f"scores --mode {mode}") for mode in lobby_modes()),
            Item("A round in full", partial(self._ask, "Its number, and any code: ", self._round)),
            Item("Latest rounds", "scores --rounds"),
        ]
        self._session.open(FixedMenu("scores", items))

    def _round(self, answer: str) -> None:
        number, *rest = answer.split()
        self._session.command(
            f"results {number} --code {rest[-1]}" if rest else f"results {number}"
        )

    def _resume(self) -> None:
        if self._session.player.guest:
            self._ask("Resume code: ", lambda code: self._session.command(f"resume {code}"))
        else:
            self._session.command("resume")

    def _ask(self, question: str, then: Callable[[str], None]) -> None:
        self._session.ask(Prompt(question, lambda text: then(text) if text.strip() else None))
