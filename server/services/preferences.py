"""A player's settings. Each is stored as a word, and only when it is not the first choice."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from mazehall.server.terminal.profile import Colours, DisplayMode, Glyphs, Profile


class Preference(NamedTuple):
    choices: tuple[str, ...]
    meaning: str


class SettingChanged(Struct, frozen=True):
    """Tells a player's other connections, on every node."""

    key: str  # the player's main one
    name: str
    value: str
    origin: str  # the connection that changed it


PREFERENCES = {
    "glyphs": Preference(
        ("auto", "unicode", "cp437", "console", "ascii"), "The characters that we draw with"
    ),
    "colours": Preference(("auto", *Colours), "How many colours your terminal has"),
    "mode": Preference(("auto", *DisplayMode), "Full screen, line by line, or in words"),
    "view": Preference(
        ("auto", "classic", "wide"), "In first person: the 16x15 view, or the whole window"
    ),
    "keys": Preference(("letters", "wasd", "vi"), "The letters that move you. Arrows always do"),
    "automap": Preference(("on", "off"), "The map of what you have seen"),
    "watchers": Preference(("on", "off"), "Whether others may watch your solo games"),
}


def chosen(settings: Mapping[str, str], name: str) -> str:
    return settings.get(name, PREFERENCES[name].choices[0])


def choose(settings: dict[str, str], name: str, value: str) -> None:
    settings[name] = value
    if value == PREFERENCES[name].choices[0]:
        del settings[name]


def prefers_wide(settings: Mapping[str, str], profile: Profile, *, original: bool) -> bool:
    """`auto` is wide where that looks well, but leaves the original `maze` command as it was."""
    if (view := chosen(settings, "view")) != "auto":
        return view == "wide"
    return profile.glyphs is Glyphs.UNICODE and profile.has_many_colours and not original


def applied(guess: Profile, settings: Mapping[str, str]) -> Profile:
    if guess.glyphs is Glyphs.PETSCII:
        return guess
    return guess._replace(
        glyphs=Glyphs(settings.get("glyphs", guess.glyphs)),
        colours=Colours(settings.get("colours", guess.colours)),
        mode=DisplayMode(settings.get("mode", guess.mode)),
    )
