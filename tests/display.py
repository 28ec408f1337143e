"""What a terminal would show, for tests to read."""

import pyte

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "escape": "\x1b",
    "backspace": "\x7f",
    "ctrl-c": "\x03",
    "ctrl-d": "\x04",
    "ctrl-l": "\x0c",
}
PATIENCE = 30  # seconds before a condition is given up on


def typed(keys):
    """The bytes for key names and plain text."""
    return "".join(KEYS.get(key, key) for key in keys).encode()


class Display:
    def __init__(self, columns=80, rows=24):
        self.raw = bytearray()
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0
        self._lines = []

    @property
    def screen(self):
        self._stream.feed(bytes(self.raw[self._fed :]))
        self._fed = len(self.raw)
        return self._screen

    @property
    def lines(self):
        # Waits ask for these again and again, and pyte is slow to put them together.
        if (screen := self.screen).dirty:
            self._lines = screen.display
            screen.dirty.clear()
        return list(self._lines)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def restored(self):
        """Whether the terminal is as it was found: main screen, cursor, wrapping, plain paste."""
        pairs = [(b"?1049l", b"?1049h"), (b"?25h", b"?25l"), (b"?7h", b"?7l")]
        pairs.append((b"?2004l", b"?2004h"))
        return all(self.raw.rfind(after) > self.raw.rfind(before) >= 0 for after, before in pairs)

    def shows(self, rows):
        """Whether these rows stand one under another, anywhere on the screen."""
        lines = self.lines
        return any(
            all(line[x : x + len(row)] == row for line, row in zip(lines[y:], rows, strict=False))
            for y in range(len(lines) - len(rows) + 1)
            for x in range(len(lines[0]) - len(rows[0]) + 1)
        )
