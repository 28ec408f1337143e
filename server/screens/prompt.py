"""A line being typed: a command, a search or a remark."""

from collections.abc import Callable

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Style, width

MAX_CHARACTERS = 200


class Prompt:
    def __init__(
        self,
        label: str,
        submit: Callable[[str], None],
        change: Callable[[str], None] | None = None,
    ) -> None:
        self.label = label
        self.submit = submit
        self.change = change
        self._before = self._after = ""  # the text on each side of the cursor

    @property
    def text(self) -> str:
        return self._before + self._after

    def edit(self, key: str) -> None:
        before, after = self._before, self._after
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl-a":
                before, after = "", self.text
            case "end" | "ctrl-e":
                before, after = self.text, ""
            case "ctrl-u":
                before = ""
            case "ctrl-k":
                after = ""
            case "ctrl-w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case _ if len(key) == 1 and len(self.text) < MAX_CHARACTERS:
                before += " " if key.isspace() else key
        self._before, self._after = before, after

    def block(self, columns: int) -> Block:
        """The line, scrolled so that the cursor shows, and as wide as the window."""
        before, after = self._before, self._after + " "
        excess = width(self.label + before) + 4 - columns
        while excess > 0 and before:
            excess -= width(before[0])
            before = before[1:]
        runs = (
            (" " + self.label, theme.ACCENT),
            (before, PLAIN),
            (after[0], Style(reverse=True)),
            (after[1:] + " " * columns, PLAIN),
        )
        return Block([runs])
