"""What a client's terminal can show, and the first guess at it."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Glyphs(StrEnum):
    UNICODE = "unicode"
    CP437 = "cp437"
    ASCII = "ascii"
    PETSCII = "petscii"


class Colours(StrEnum):
    TRUE = "true"
    EXTENDED = "256"
    BASIC = "16"
    NONE = "none"


class Mode(StrEnum):
    SCREEN = "screen"
    LINE = "line"  # no cursor movement; input comes a line at a time
    DESCRIBED = "described"  # no cursor movement; words in place of pictures


class Profile(NamedTuple):
    glyphs: Glyphs = Glyphs.UNICODE
    colours: Colours = Colours.EXTENDED
    mode: Mode = Mode.SCREEN

    @property
    def encoding(self) -> str:
        return "cp437" if self.glyphs is Glyphs.CP437 else "utf-8"

    @property
    def pixels_a_column(self) -> int:
        """A Commodore's cells are square, so its pictures use quarter blocks."""
        return 2 if self.glyphs is Glyphs.PETSCII else 1


PLAIN_TEXT = Profile(Glyphs.ASCII, Colours.NONE, Mode.LINE)
COMMODORE = Profile(Glyphs.PETSCII, Colours.BASIC)

# The first pattern found in the terminal type decides.
_GUESSES = {
    r"^(dumb|unknown|network)|tintin|mudlet|mushclient|[cz]mud|tinyfugue|blowtorch|atlantis"
    r"|potato|beip|kildclient|mudrammer|blightmud|axmud": PLAIN_TEXT,
    r"^(syncterm|netrunner|ansi-bbs|pcansi|scoansi|cterm|qodem)": Profile(
        Glyphs.CP437, Colours.BASIC
    ),
    r"truecolor|24bit|direct|kitty|alacritty|wezterm|foot|ghostty|iterm|contour|^rio": Profile(
        colours=Colours.TRUE
    ),
    r"256|^putty": Profile(),
    r"^vt\d|-mono|-m$": Profile(Glyphs.ASCII, Colours.NONE),
    r"^(xterm|screen|tmux|rxvt|linux|konsole|gnome|st\b)": Profile(colours=Colours.BASIC),
    # Both BBS terminals and Windows telnet say "ansi", and only ASCII is safe on both.
    r"": Profile(Glyphs.ASCII, Colours.BASIC),
}
# These call themselves "xterm", and have 256 colours.
_PUTTY_FAMILY = re.compile("PuTTY|KiTTY|MoTTY")


def guess(terminal_type: str, environment: Mapping[str, str], ssh_version: str = "") -> Profile:
    """A profile from what the client said of itself. The server's own terminal plays no part."""
    name = terminal_type[:64].lower()
    if name == "xterm" and _PUTTY_FAMILY.search(ssh_version):
        name = "putty"
    profile = next(found for pattern, found in _GUESSES.items() if re.search(pattern, name))
    if profile.mode is Mode.LINE:
        return profile
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG")
    if locale and profile.glyphs is not Glyphs.CP437:
        unicode = "utf8" in locale.lower().replace("-", "")
        if unicode or "." in locale or locale in ("C", "POSIX"):
            profile = profile._replace(glyphs=Glyphs.UNICODE if unicode else Glyphs.ASCII)
    if environment.get("NO_COLOR"):
        return profile._replace(colours=Colours.NONE)
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        return profile._replace(colours=Colours.TRUE)
    return profile
