"""Names that the server makes up, and the secret codes that players type."""

import re
import secrets
from collections.abc import Callable, Iterator

_ANIMALS = (
    "adder badger crane dove elk finch gecko heron ibis jay kite lynx moth newt otter pike quail "
    "raven stoat toad urchin vole wren yak"
)
_ADJECTIVES = (
    "amber bold calm dusky eager fleet grey hazel idle jolly keen lucky misty nimble odd proud "
    "quiet rusty sly tawny umber vivid wily young"
)
_PLACES = "attic belfry cloister den forge grotto keep loft nook pantry quarry tower vault"
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike

GUEST_NAME = re.compile(rf"({_ANIMALS.replace(' ', '|')})-[0-9]{{4}}", re.IGNORECASE)


def for_guest() -> str:
    """Nobody can own such a name, so handing it out needs no look at the store."""
    return f"{_one_of(_ANIMALS)}-{secrets.randbelow(9000) + 1000}"


def for_player() -> str:
    return f"{_one_of(_ADJECTIVES)}-{_one_of(_ANIMALS)}{secrets.randbelow(998) + 2}"


def for_lobby() -> str:
    return f"{_one_of(_PLACES)}-{secrets.randbelow(9000) + 1000}"


def several(make: Callable[[], str]) -> Iterator[str]:
    """Enough tries that one will be free."""
    return (make() for _ in range(12))


def code(length: int = 8) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def _one_of(words: str) -> str:
    return secrets.choice(words.split())
