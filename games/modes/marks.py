"""The letter or digit that tells each runner from the others, with or without colour."""

from functools import lru_cache
from string import ascii_uppercase, digits

MARKS = ascii_uppercase + digits  # all that the wide view can draw, and more than there are seats


@lru_cache(maxsize=256)
def marks_of(names: tuple[str, ...]) -> tuple[str, ...]:
    """By seat. The first with an initial keeps it, and others get a later letter of their name."""
    choices = [[one for one in name.upper() if one in MARKS] + list(MARKS) for name in names]
    seats: dict[str, int] = {}
    for seat, (initial, *_) in enumerate(choices):
        seats.setdefault(initial, seat)
    for seat, wanted in enumerate(choices):
        if seats[wanted[0]] != seat:
            seats[next(mark for mark in wanted if mark not in seats)] = seat
    return tuple(sorted(seats, key=seats.__getitem__))
