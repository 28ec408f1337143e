"""The way in to the Descent from home."""

from collections.abc import Sequence

from mazehall.games import theme
from mazehall.games.frame import Row
from mazehall.games.modes.descent import wording
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.screens.prompt import Prompt
from mazehall.server.services import days

ABOUT = "One life, about fifteen minutes. Nothing moves until you do, and a run waits if you leave."


class DescentMenu(Menu):
    title = "the descent"

    def preface(self, columns: int) -> list[Row]:
        brief = widgets.paragraph(wording.BRIEF, columns, theme.STRONG)
        return [*brief, *widgets.paragraph(ABOUT, columns)]

    def items(self) -> Sequence[Item]:
        daily = "yesterday's, unranked" if self.session.player.guest else "one ranked try"
        return [
            Item("Descend", "descent --ranked", "a new or waiting run"),
            Item("Daily descent", "descent --daily", daily),
            Item("From a seed", self._ask_for_seed, "unranked"),
            Item("Best of all time", "scores descent"),
            Item("Today's board", "scores descent --daily"),
            Item("Yesterday's", f"scores descent-{days.yesterday()}"),
        ]

    def _ask_for_seed(self) -> None:
        def begin(answer: str) -> None:
            if answer.strip():
                self.session.command(f"descent --seed {answer.split()[-1]}")

        self.session.ask(Prompt("Seed: ", begin))
