"""What an admin is told of a map file: by `mazehall check`, and after an upload."""

from itertools import islice
from typing import Any

from mazehall.maps import formats, search
from mazehall.maps.formats import NO_OPTIONS, Options, Reading, UnsettledError
from mazehall.maps.formats.draft import named
from mazehall.maps.model import Map, MapError
from mazehall.server.services.maps import preview

MAX_GOALS = 4  # named in words


def examine(
    data: bytes, options: Options = NO_OPTIONS, route: bool = False
) -> tuple[Map, str, str]:
    """An upload's map, format and report: all the slow work, for a worker to do.

    A refusal's first line is its cause, and any further lines show what was seen.
    """
    try:
        reading = formats.read(data, options)
    except MapError as error:
        raise MapError(refusal(error)) from None
    hash(reading.map)  # its digest travels back with it
    return reading.map, reading.format, in_words(reading, route=route)


def as_data(reading: Reading, *, route: bool = False) -> dict[str, Any]:
    map = reading.map
    data: dict[str, Any] = {
        "format": reading.format,
        "width": map.width,
        "height": map.height,
        "start": map.start_position.numbers,
        "goals": [goal.numbers for goal in map.all_goals()],
        "par": map.par,
    }
    if not map.plain or reading.format == "drawn-maze":
        data["floors"] = len(map.floors)
    if route:
        data["route"] = _route(reading)
    return data


def in_words(reading: Reading, *, route: bool = False) -> str:
    map = reading.map
    size = f"{map.width}x{map.height}" + (f", {len(map.floors)} floors" if map.further else "")
    lines = [
        f"{reading.format}, {size}, start {named(*map.start_position)}, {_aim(map)}",
        *([f"route: {_route(reading) or 'none, as there is no goal'}"] if route else []),
        *(f"note: {note}" for note in reading.notes),
        *(f"warning: {warning}" for warning in reading.warnings),
        *preview.draw(map, map.start),
    ]
    return _indented(lines)


def refusal(error: MapError) -> str:
    """The cause and, where the walls could be read, a preview."""
    if not isinstance(error, UnsettledError):
        return str(error)
    return _indented([str(error), *preview.draw(error.seen, error.start, numbered=True)])


def _route(reading: Reading) -> str | None:
    if reading.map.par is None:
        return None
    return reading.route or search.letters(search.route(reading.map) or ())


def _aim(map: Map) -> str:
    if not (count := map.goal_count):
        return "no goal: a free walk"
    goals = " ".join(named(*goal) for goal in islice(map.all_goals(), MAX_GOALS))
    if count > MAX_GOALS:
        goals += f" and {count - MAX_GOALS:,} more"
    return f"{'goal' if count == 1 else 'goals'} {goals}, par {map.par}"


def _indented(lines: list[str]) -> str:
    return "\n".join([lines[0], *(f"  {line}".rstrip() for line in lines[1:])])
