"""Names of players, lobbies and maps, and the secret codes that players type."""

import re
import secrets
import unicodedata

from mazehall.server.errors import Refusal

RESERVED = frozenset({"play", "guest", "admin", "mazehall", "server", "minotaur", "you", "bot"})
MOST_MAP_NAME = 40

_THINGS = [
    "adder",
    "badger",
    "crane",
    "dove",
    "elk",
    "finch",
    "gecko",
    "heron",
    "ibis",
    "jay",
    "kite",
    "lynx",
    "moth",
    "newt",
    "otter",
    "pike",
    "quail",
    "raven",
    "stoat",
    "toad",
    "urchin",
    "vole",
    "wren",
    "yak",
]
_MANNERS = [
    "amber",
    "bold",
    "calm",
    "dusky",
    "eager",
    "fleet",
    "grey",
    "hazel",
    "idle",
    "jolly",
    "keen",
    "lucky",
    "misty",
    "nimble",
    "odd",
    "proud",
    "quiet",
    "rusty",
    "sly",
    "tawny",
    "umber",
    "vivid",
    "wily",
    "young",
]
_PLACES = [
    "attic",
    "belfry",
    "cloister",
    "den",
    "forge",
    "grotto",
    "keep",
    "loft",
    "nook",
    "pantry",
    "quarry",
    "tower",
    "vault",
]

_NAME = re.compile(r"[A-Za-z0-9_-]{2,16}")
_FOR_GUESTS = re.compile(rf"({'|'.join(_THINGS)})-[0-9]{{4}}", re.IGNORECASE)
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike


def checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise Refusal("A name is 2 to 16 ASCII letters, digits, - or _.")
    return name


def for_player(name: str) -> str:
    """A name that a player may choose."""
    if checked(name).lower() in RESERVED or _FOR_GUESTS.fullmatch(name):
        raise Refusal(f"The name {name} is reserved.")
    return name


def passing() -> str:
    """A name for one visit. Nobody can own one, so handing it out needs no look at the store."""
    return f"{secrets.choice(_THINGS)}-{secrets.randbelow(9000) + 1000}"


def lasting() -> str:
    return f"{secrets.choice(_MANNERS)}-{secrets.choice(_THINGS)}{secrets.randbelow(998) + 2}"


def for_lobby() -> str:
    return f"{secrets.choice(_PLACES)}-{secrets.randbelow(9000) + 1000}"


def for_map(stem: str) -> str:
    """A map's name from a file's stem: lower-case letters, digits, - and _. It may be empty."""
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9_]+", "-", plain).strip("-")[:MOST_MAP_NAME].rstrip("-")


def is_generated(map_name: str) -> bool:
    """Whether a name belongs to the generators or the daily maze."""
    return bool(re.fullmatch(r"random|daily(-[0-9]{4}-[0-9]{2}-[0-9]{2})?", map_name))


def code(length: int = 8) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))
