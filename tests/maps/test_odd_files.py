"""Small files that are easy to misread: each is read rightly, or refused with what settles it."""

import csv
from pathlib import Path

import pytest

from tests.maps.reading import read, refusal

FOLDER = Path(__file__).with_name("odd-files")
ROWS = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t"))

# For each file that is refused: words of the refusal, the options that settle it, and its par then.
REFUSED = {
    "ones-with-x-exit.txt": (["'X'", "--goal"], {"goals": ((8, 6),)}, 18),
    "labelled-gaps.txt": (["'START' and 'END'"], {"start": (1, 2), "goals": ((9, 6),)}, 20),
    "keys-and-doors-small.txt": (["could be the start", "--start"], {"start": (6, 2)}, 4),
    "sokoban-inside.xsb": (["Sokoban", "--goal"], {"goals": ((4, 2),)}, 3),
    "many-gaps.txt": (["--start", "--goal"], {"start": (1, 1), "goals": ((7, 5),)}, 14),
    "zero-one-six-wide.txt": (["--wall"], {"wall": "1", "start": (1, 1), "goals": ((6, 4),)}, 12),
    "nethack.des": (["a 'start:' line"], {"start": (2, 2), "goals": ((4, 2),)}, 2),
    "commented-numbers.txt": (["--wall"], {"wall": "1", "start": (2, 1), "goals": ((1, 2),)}, 2),
    "light-on-dark.png": (["--invert"], {"invert": True}, 38),
    "round.png": (["curved", "--start"], {"start": (41, 4), "goals": ((41, 8),)}, 4),
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_odd_file(row):
    data = (FOLDER / row["file"]).read_bytes()
    if row["file"] in REFUSED:
        words, options, par = REFUSED[row["file"]]
        assert "refuse" in row["must"]
        assert [word for word in words if word not in refusal(data)] == []
        map = read(data, **options).map
        assert map.par == par
    else:
        assert "read" in row["must"]
        map = read(data).map
    if row["par"]:
        assert [map.width, map.height, map.par] == [
            int(row[it]) for it in ("width", "height", "par")
        ]


@pytest.mark.parametrize("name", [name for name in REFUSED if not name.endswith(".png")])
def test_headers_settle_what_options_do(name):
    data, (_, options, _) = (FOLDER / name).read_bytes(), REFUSED[name]
    lines = [f"wall: {options.get('wall', '#')}"] if b"#" in data or "wall" in options else []
    marks = {
        "start": [options["start"]] if "start" in options else [],
        "goal": options.get("goals", ()),
    }
    lines += [f"{key}: {x},{y}" for key, cells in marks.items() for x, y in cells]
    assert read("\n".join([*lines, ""]).encode() + data).map == read(data, **options).map
