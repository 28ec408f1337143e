"""The rules for names of players, lobbies and maps."""

import re
import string
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath

from msgspec import Struct

from mazehall.maps import campaign
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.random_names import GUEST_NAME

RESERVED = frozenset({"play", "guest", "admin", "mazehall", "server", "minotaur", "you", "bot"})
MAX_MAP_NAME = 40

# What would pass for someone who runs the hall: as a word of a name, or at either end of one.
_STAFF_WORDS = "mod|server|system|staff|operator|official|owner"
_STAFF_STEMS = "admin|administrator|moderator|sysop|mazehall"
_LOOKALIKES = str.maketrans("013457l", "oieasti")

_NAME = re.compile(r"[A-Za-z0-9_-]{2,16}")


class NameChange(Struct, frozen=True):
    """Tells every node's lobbies that someone was renamed or forgotten."""

    old: str
    new: str
    guest: bool


class NamesHidden(Struct, frozen=True):
    """Tells every node's lobbies who was purged or banned."""

    people: frozenset[tuple[str, bool]]  # each name in lower case, and whether it is a guest's
    banned: bool

    @classmethod
    def of(cls, people: Iterable[tuple[str, bool]], *, banned: bool) -> "NamesHidden":
        return cls(frozenset((name.lower(), guest) for name, guest in people), banned)


def checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise Refusal("A name is 2 to 16 ASCII letters, digits, - or _.")
    return name


def is_for_player(name: str) -> bool:
    """Whether a player may choose this name."""
    reserved = name.lower() in RESERVED or GUEST_NAME.fullmatch(name)
    return bool(_NAME.fullmatch(name)) and not reserved


def for_player(name: str) -> str:
    if not is_for_player(checked(name)):
        raise Refusal(f"The name {name} is reserved.")
    return name


def looks_official(name: str) -> bool:
    """True of `admin_`, `SERVER_`, `Mod-Ada` and `adm1n`, but not of `badminton` or `observer`."""
    staff_words, stems = (one.translate(_LOOKALIKES) for one in (_STAFF_WORDS, _STAFF_STEMS))
    pattern = f"(the)?({staff_words})s?|({stems}).*|.*({stems})s?"
    words = re.split(r"[_-]+|(?<=[a-z])(?=[A-Z])", name)
    spellings = (
        spelling.lower().translate(_LOOKALIKES)
        for word in (*words, "".join(words))
        for spelling in (word, word.strip(string.digits))
    )
    return any(re.fullmatch(pattern, spelling) for spelling in spellings)


def check_unofficial(name: str) -> None:
    """For a name that is to be taken anew. Whoever owns such a name keeps it."""
    if looks_official(name):
        raise Refusal(f"The name {name} is reserved: it looks like an admin's.")


def for_map(stem: str) -> str:
    """A map's name from a file's stem: lower-case letters, digits, - and _. It may be empty."""
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9_]+", "-", plain).strip("-")[:MAX_MAP_NAME].rstrip("-")


def map_name_rule(typed: str) -> str:
    advice = f" Try {safe}." if (safe := for_map(PurePath(typed).stem)) else ""
    return (
        f"A map's name is up to {MAX_MAP_NAME} ASCII letters, digits, _ and single dashes.{advice}"
    )


def typed_map(text: str) -> str:
    """The name that someone means. `for_map` never gives a level's dot, or a player's slash."""
    author, slash, name = text.partition("/")
    if slash and _NAME.fullmatch(author):
        return f"{author.lower()}/{for_map(name)}"
    return text.lower() if text.lower() in campaign.BY_NAME else for_map(text)


def is_generated(map_name: str) -> bool:
    """Whether a name belongs to the generators or the daily maze."""
    return bool(re.fullmatch(r"random|daily(-[0-9]{4}-[0-9]{2}-[0-9]{2})?", map_name))
