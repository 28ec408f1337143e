"""A question that only `y` agrees to, so that no stray key does."""

from collections.abc import Callable

from mazehall.games import theme
from mazehall.games.frame import Frame, Size
from mazehall.server.screens import widgets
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
        question = widgets.prose(self._question, size.columns - 4, theme.STRONG)
        return (
            widgets.header(size.columns, "are you sure?"),
            (2, 2, question),
            widgets.footer(size, HINTS),
        )

    def text(self) -> list[str]:
        return [f"{self._question} {widgets.spoken(HINTS)}"]
