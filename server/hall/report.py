"""What an admin is told of a map that has been read: by `mazehall check`, and after an upload."""

from itertools import islice
from typing import Any

from mazehall.games.chart import Chart, extent
from mazehall.games.frame import Size, flattened
from mazehall.games.moves import View, start_of
from mazehall.games.survey import Survey
from mazehall.maps import formats
from mazehall.maps.formats import Reading
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map
from mazehall.server.terminal.glyphs import in_ascii

PREVIEW = Size(69, 15)
MOST_GOALS = 4  # named in words


def examine(data: bytes) -> tuple[Map, str, str]:
    """An upload's map, format and report: all the slow work, for a worker to do."""
    reading = formats.read(data)
    hash(reading.map)  # its digest travels back with it
    return reading.map, reading.format, in_words(reading)


def as_data(reading: Reading) -> dict[str, Any]:
    map = reading.map
    return {
        "format": reading.format,
        "width": map.width,
        "height": map.height,
        "start": map.start,
        "goals": list(map.goals()),
        "par": map.par,
    }


def in_words(reading: Reading) -> str:
    map = reading.map
    count = map.goal_mask.count(1)
    goals = " ".join(_place(goal) for goal in islice(map.goals(), MOST_GOALS))
    goals += f" and {count - MOST_GOALS:,} more" * (count > MOST_GOALS)
    aim = f"goal{'s' * (count > 1)} {goals}, par {map.par}" if count else "no goal: a free walk"
    chart = Chart(Survey(map, View.ABOVE, lit=True), PREVIEW)
    columns, rows = extent(map)
    partial = columns > PREVIEW.columns or rows > PREVIEW.rows
    return "\n".join(
        [
            f"{reading.format}, {map.width}x{map.height}, start {_place(map.start)}, {aim}",
            *(f"  note: {note}" for note in reading.notes),
            *(f"  warning: {warning}" for warning in reading.warnings),
            *(
                f"  {in_ascii(line)}".rstrip()
                for line in flattened(chart.layers(0, 0, start_of(map)))
            ),
            *["  (the part around the start)"] * partial,
        ]
    )


def _place(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"
