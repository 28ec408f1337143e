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
    # These two speak UTF-8, and replace only what we draw with.
    CONSOLE = "console"  # with what the Linux console's fonts have
    ASCII_ART = "ascii-art"


class Colours(StrEnum):
    TRUE = "true"
    EXTENDED = "256"
    BASIC = "16"
    NONE = "none"


class DisplayMode(StrEnum):
    SCREEN = "screen"
    LINE = "line"  # no cursor movement; input comes a line at a time
    DESCRIBED = "described"  # no cursor movement; words in place of pictures


class Profile(NamedTuple):
    glyphs: Glyphs = Glyphs.UNICODE
    colours: Colours = Colours.EXTENDED
    mode: DisplayMode = DisplayMode.SCREEN
    gnu_screen: bool = False  # clearing ignores the background colour, and floods the history

    @property
    def encoding(self) -> str:
        return "cp437" if self.glyphs is Glyphs.CP437 else "utf-8"

    @property
    def has_many_colours(self) -> bool:
        return self.colours in (Colours.EXTENDED, Colours.TRUE)

    @property
    def has_half_blocks(self) -> bool:
        return self.glyphs in (Glyphs.UNICODE, Glyphs.CP437, Glyphs.PETSCII)

    @property
    def pixels_a_column(self) -> int:
        """A Commodore's cells are square, so its pictures use quarter blocks."""
        return 2 if self.glyphs is Glyphs.PETSCII else 1

    def with_utf8(self) -> "Profile":
        """The profile, once the client has said or shown that it speaks UTF-8."""
        if self.glyphs is not Glyphs.ASCII:
            return self
        return self._replace(
            glyphs=Glyphs.ASCII_ART if self.mode is DisplayMode.LINE else Glyphs.UNICODE
        )


PLAIN_TEXT = Profile(Glyphs.ASCII, Colours.NONE, DisplayMode.LINE)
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
    r"^(screen\.)?linux(?!-m$)": Profile(Glyphs.CONSOLE, Colours.BASIC),
    r"256|^putty": Profile(),
    r"^vt\d|-mono|-m$": Profile(Glyphs.ASCII, Colours.NONE),
    r"^(xterm|screen|tmux|rxvt|konsole|gnome|st\b)": Profile(colours=Colours.BASIC),
    # Both BBS terminals and Windows telnet say "ansi", and only ASCII is safe on both.
    r"": Profile(Glyphs.ASCII, Colours.BASIC),
}
# These call themselves "xterm", and have 256 colours.
_PUTTY_FAMILY = re.compile("PuTTY|KiTTY|MoTTY")


def guess(terminal_type: str, environment: Mapping[str, str], program: str = "") -> Profile:
    """A profile from what the client said of itself. The server's own terminal plays no part."""
    name = terminal_type[:64].lower()
    if name == "xterm" and _PUTTY_FAMILY.search(program):
        name = "putty"
    profile = next(found for pattern, found in _GUESSES.items() if re.search(pattern, name))
    if name.startswith("screen"):
        profile = profile._replace(gnu_screen=True)
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG", "")
    if "utf8" in locale.lower().replace("-", ""):
        profile = profile.with_utf8()
    elif ("." in locale or locale in ("C", "POSIX")) and profile.glyphs is not Glyphs.CP437:
        profile = profile._replace(glyphs=Glyphs.ASCII)
    if profile.mode is DisplayMode.LINE:
        return profile
    if environment.get("NO_COLOR"):
        return profile._replace(colours=Colours.NONE)
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        return profile._replace(colours=Colours.TRUE)
    return profile
