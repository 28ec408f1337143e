"""What makes a hall the host's own: its name, and the text that players see on arrival."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from wcwidth import wcswidth

from mazehall.server.runtime.text import clean

DEFAULT_NAME = "Mazehall"
MAX_NAME_COLUMNS = 32
MAX_WELCOME_CHARACTERS, MAX_WELCOME_LINES = 4000, 100
MAX_FILE_BYTES = 64 << 10  # with escape codes, in UTF-32
BRIEF = 110  # characters of the welcome, over a screen that a player asked for

# The UTF-32 marks come first, since one begins with a UTF-16 mark.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ESCAPE_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\x1b[ -/]*[0-~]"
)


class Branding(NamedTuple):
    name: str = DEFAULT_NAME
    welcome: str = ""

    @property
    def is_named(self) -> bool:
        return self.name != DEFAULT_NAME

    @property
    def brief_welcome(self) -> str:
        """As one line."""
        line = " ".join(self.welcome.split())
        return line if len(line) <= BRIEF else f"{line[: BRIEF - 30]}… Type /welcome for it all."


def hall_name(text: str) -> str:
    name = " ".join(text.split())
    if clean(name) != name:
        raise ValueError("expected plain text, with no escape codes or control characters")
    if not 0 < wcswidth(name) <= MAX_NAME_COLUMNS:
        raise ValueError(f"expected a name of 1 to {MAX_NAME_COLUMNS} characters")
    return name


def welcome_in(path: str) -> str:
    """A file's text, with no escape codes. Raises ValueError, worded for the host."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"can't read {path}: {error.strerror}") from None
    most = f"a welcome may have {MAX_WELCOME_CHARACTERS:,} characters in {MAX_WELCOME_LINES} lines"
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"{path} is too long: {most}")
    if (text := _decoded(data)) is None:
        raise ValueError(f"{path} is not plain text in UTF-8 or UTF-16; save it as UTF-8 text")
    lines = _ESCAPE_CODE.sub("", text).expandtabs().splitlines()
    text = "\n".join(clean(line).rstrip() for line in lines).strip("\n")
    if len(text) > MAX_WELCOME_CHARACTERS or text.count("\n") >= MAX_WELCOME_LINES:
        raise ValueError(f"{path} is too long: {most}")
    return text


def _decoded(data: bytes) -> str | None:
    unmarked = "utf-8-sig"
    if b"\0" in data[:2]:
        unmarked = "utf-16-le" if data[0] else "utf-16-be"
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), unmarked)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text or text.startswith("{\\rtf") else text
