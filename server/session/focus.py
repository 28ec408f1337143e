"""Where keys go: to the line being typed, or else to the top screen."""

from collections.abc import Callable

from mazehall.server.screens.controls import KEYPAD, LAYOUT_HINT, is_non_latin
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import Screen


class Focus:
    screen: Screen

    def __init__(self, command: Callable[[str], None], notify: Callable[[str], None]) -> None:
        self.prompt: Prompt | None = None
        self._command = command
        self._notify = notify
        self._escaped: Prompt | None = None  # the line that the last Escape closed

    def move_to(self, screen: Screen) -> None:
        self.screen, self.prompt, self._escaped = screen, None, None

    def key(self, key: str) -> None:
        if prompt := self.prompt:
            self._type(prompt, key)
        elif key == "/":
            self.prompt = Prompt("/", self._command)
        elif key in KEYPAD and self.screen.is_game and self.screen.keypad:
            self.screen.key(KEYPAD[key])
        elif not key.isascii() and is_non_latin(key):
            self._notify(LAYOUT_HINT)
        else:
            self._escaped = None
            self.screen.key(key.lower())

    def line(self, line: str) -> None:
        """Takes a whole line, from a client that sends no single keys."""
        if prompt := self.prompt:
            self.prompt = None
            prompt.submit(line)
        elif line.startswith("/"):
            self._command(line[1:])
        else:
            self.screen.typed(line.strip())

    def undo_escape(self) -> None:
        """Opens the line again, since that Escape was only the start of another key."""
        if prompt := self._escaped:
            self.prompt, self._escaped = prompt, None
            if prompt.change:
                prompt.change(prompt.text)

    def _type(self, prompt: Prompt, key: str) -> None:
        if key in ("enter", "escape") or (key == "backspace" and not prompt.text):
            self.prompt, self._escaped = None, prompt if key == "escape" else None
            prompt.submit(prompt.text if key == "enter" else "")
        elif prompt.change and key in ("up", "down"):
            self.screen.key(key)
        else:
            prompt.edit(key)
            if prompt.change:
                prompt.change(prompt.text)
