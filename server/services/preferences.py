"""A player's settings. Each is stored as a word, and only when it is not the first choice."""

from collections.abc import Mapping
from typing import NamedTuple

from mazehall.server.terminal.profile import Colours, DisplayMode, Glyphs, Profile


class Preference(NamedTuple):
    choices: tuple[str, ...]
    meaning: str


PREFERENCES = {
    "glyphs": Preference(
        ("auto", "unicode", "cp437", "console", "ascii"), "The characters that we draw with"
    ),
    "colours": Preference(("auto", *Colours), "How many colours your terminal has"),
    "mode": Preference(("auto", *DisplayMode), "Full screen, line by line, or in words"),
    "view": Preference(("classic", "wide"), "The first-person view: 16x15, or full window"),
    "automap": Preference(("on", "off"), "The map of what you have seen"),
    "watchers": Preference(("on", "off"), "Whether others may watch your solo games"),
}


def chosen(settings: Mapping[str, str], name: str) -> str:
    return settings.get(name, PREFERENCES[name].choices[0])


def choose(settings: dict[str, str], name: str, value: str) -> None:
    settings[name] = value
    if value == PREFERENCES[name].choices[0]:
        del settings[name]


def applied(guess: Profile, settings: Mapping[str, str]) -> Profile:
    if guess.glyphs is Glyphs.PETSCII:
        return guess
    return guess._replace(
        glyphs=Glyphs(settings.get("glyphs", guess.glyphs)),
        colours=Colours(settings.get("colours", guess.colours)),
        mode=DisplayMode(settings.get("mode", guess.mode)),
    )
