"""The commands that a link may start, and how a link spells them.

`#lobby=friday&code=K3X9QA` is `lobby friday --code K3X9QA`. Anyone can send a link, so this table
has nothing that changes or deletes, and no value can pass for an option or for a second word.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

from mazehall.server.runtime.errors import Refusal

MAX_LENGTH = 300
UNKNOWN = "A link can open only a lobby, a map, the daily maze, a descent or a replay."

_NUMBER, _CODE, _FLAG = "[0-9]+", "[A-Za-z0-9]+", ""
_PLAYERS_MAP = r"\w[\w-]*/[\w-]+"


class Linkable(NamedTuple):
    argument: str  # a pattern, as is each option's value
    options: dict[str, str]


_SOLO = Linkable(
    r"(\w[\w.-]*(/[\w.-]+)?)?", {"seed": _NUMBER, "size": "[0-9]+x[0-9]+", "things": _FLAG}
)
LINKABLE = {
    "lobby": Linkable(r"(\w[\w-]*)?", {"code": _CODE, "map": _PLAYERS_MAP}),
    "play": _SOLO,
    "maze": _SOLO,
    "dungeon": _SOLO,
    "campaign": Linkable("[0-9]*", {}),
    "daily": Linkable("", {}),
    "descent": Linkable("", {"seed": _NUMBER, "daily": _FLAG}),
    "replay": Linkable(_NUMBER, {"code": _CODE, "map": _PLAYERS_MAP}),
}


def command_of(link: str) -> list[str]:
    """The words of the command that a link stands for."""
    (name, _, argument), *options = (
        unquote(part).partition("=") for part in link[:MAX_LENGTH].split("&")
    )
    allowed = LINKABLE.get(name)
    if len(link) > MAX_LENGTH or not (allowed and _fits(allowed.argument, argument)):
        raise Refusal(UNKNOWN)
    words = [name, argument]
    for option, _, value in options:
        if option not in allowed.options or not _fits(allowed.options[option], value):
            raise Refusal(UNKNOWN)
        words += [f"--{option}", value]
    return [word for word in words if word]


def link_to(command: str) -> str | None:
    """What follows the # in a command's link. None if no link may start it."""
    link = command.replace(" --", "&").replace(" ", "=")
    try:
        return link if command_of(link) == command.split() else None
    except Refusal:
        return None


def _fits(pattern: str, text: str) -> bool:
    return bool(re.fullmatch(pattern, text, re.ASCII))
