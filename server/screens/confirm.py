"""A question that only `y` agrees to, so that no stray key does."""

from collections.abc import Callable

from mazehall.games import theme
from mazehall.games.frame import Frame, Size
from mazehall.server.screens import card, widgets
from mazehall.server.screens.screen import Screen

HINTS = (("y", "yes"), ("n", "no"))


class Confirm(Screen):
    def __init__(self, question: str, agreed: Callable[[], object]) -> None:
        self._question = question
        self._agreed = agreed

    def key(self, key: str) -> None:
        self.back()
        if key == "y":
            self._agreed()

    def typed(self, line: str) -> None:
        self.key("y" if line.lower() in ("y", "yes") else "n")

    def frame(self, size: Size) -> Frame:
        room = card.room(size, Size(0, 0))
        question = widgets.prose(self._question, room.columns - 4, theme.STRONG)
        layers = widgets.header(room.columns, "are you sure?"), (2, 2, question)
        return card.frame(size, room, layers, HINTS)

    def text(self) -> list[str]:
        return [f"{self._question} {widgets.spoken(HINTS)}"]
