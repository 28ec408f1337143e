"""The maps that come with Mazehall. Each has a title, and none has a trap."""

from functools import cache
from importlib import resources

from mazehall.maps import formats
from mazehall.maps.model import Map

# From the easiest to the hardest.
NAMES = (
    "first-steps",
    "sample",
    "cellar",
    "ruins",
    "open-house",
    "turnstiles",
    "cloister",
    "library",
    "hedges",
    "knossos",
    "whirlpool",
    "undercity",
    "keep",
)


def source(name: str) -> bytes:
    """The file of one of the `NAMES`."""
    if name not in NAMES:
        raise KeyError(name)
    return resources.files(__name__).joinpath(f"{name}.txt").read_bytes()


@cache
def load(name: str) -> Map:
    return formats.read(source(name)).map
