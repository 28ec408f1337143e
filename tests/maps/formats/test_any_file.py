"""What holds for every format: how files are saved, their limits, and any bytes at all."""

import pickle
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mazehall.maps import build, formats, search
from mazehall.maps.formats import defaults
from mazehall.maps.model import MapError
from mazehall.maps.packing import pack, unpack
from mazehall.server.services.maps import report
from tests.maps import furnished
from tests.maps.reading import picture, pixels, png, read, refusal

TEXTS = {
    "dungeon": "title: Well\n#####\n#p~>#\n#####\n",
    "edge maze": "goal: 2,2\nWN.. .NDE\nW.S. HDSE\n",
    "grid": "##.##\n#...#\n#.###\n",
    "X grid": "XXXXX\nXS EX\nXXXXX\n",
    "star grid": "*****\n*A B*\n*****\n",
    "digits": "11111\n1S0E1\n11111\n",
    "spaced": "# # # # #\n# S . E #\n# # # # #\n",
    "spreadsheet": "1,1,1,1,1\n1,2,0,3,1\n1,1,1,1,1\n",
    "pacman": "%%%%%\n%P .%\n%%%%%\n",
    "posts": "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n",
    "number list": "0 0 1 0 1 1\n1 0 1 1 1 0\n",
    "movingai": "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n",
}
TITLES = [
    "Simple map",
    "Maze #1",
    "# Example",
    "A 100% test",
    "12",
    "10 10",
    "Лабиринт",
    "The Shed",
]
SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CRCRLF": lambda text: text.replace("\n", "\r\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", "  \n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "empty lines": lambda text: f"\n  \n{text}\n \n",
    "notes": lambda text: "Note: a\n" + text.replace("\n", "\nnote: p #\n"),
    "fence": lambda text: f"```\n{text}```\n",
    "tilde fence": lambda text: f"~~~text\n{text}~~~",
    "titled fence": lambda text: f"Level one\n\n```text\n\n{text}\n```\n\n",
    **{title: lambda text, title=title: f"{title}\n{text}" for title in TITLES},
}
DRAWN = pixels("# ###\n#   #\n### #")
PICTURES = {
    format: picture(DRAWN.repeat(5, axis=0).repeat(5, axis=1), format)
    for format in ("GIF", "BMP", "JPEG")
}
STRICT = {
    "drawn": furnished.CISTERN,
    "floors": "thing: d pit\nthing: * gem\n#p*d#\nfloor: 2\n#>  #\n",
}
FILES = [*map(str.encode, (TEXTS | STRICT).values()), bytes(256), png(DRAWN), *PICTURES.values()]


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_files_as_people_save_them(text):
    clean = read(text)
    saved = {name: read(save(text)) for name, save in SAVINGS.items()}
    assert [name for name, it in saved.items() if it.map != clean.map] == []
    remarked = [name for name, it in saved.items() if it != clean]
    assert remarked == (["12", "10 10"] if clean.format == "digit-grid" else [])


@pytest.mark.parametrize("text", STRICT.values(), ids=STRICT)
def test_strict_files_as_people_save_them(text):
    ways = [name for name in SAVINGS if name not in (*TITLES, "titled fence")]
    assert [name for name in ways if read(SAVINGS[name](text)) != read(text)] == []


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_looks_and_darkness_in_any_text_format(text):
    map = read(f"THEME: Hedge\nView: First-Person\ndark: YES\n{text}").map
    assert (map.theme, map.from_above, map.dark, map.par) == (
        "hedge",
        False,
        True,
        read(text).map.par,
    )


def test_a_refusal_counts_the_lines_that_were_skipped():
    assert refusal("\r\nMy maze\r\n```\r\n###\r\n#\tp\r\n```").startswith("line 5, column 2:")
    assert refusal("note: a\n###\nnote: b\nnote: c\n#\tp\nnote: d").startswith("line 5, column 2:")
    assert refusal("note: a\n1,1,1\nnote: b\n1,22,1\n1,1,1").startswith("line 4")


def test_a_second_map_after_a_fence_is_not_dropped():
    assert refusal("```\n#p#\n```\n#p#").startswith("line 3: expected nothing after")


@pytest.mark.parametrize("control", "\0\x07\r\x1b\x7f\x85\x9b\u061c\u200f\u2028\u202e\u2066\ufeff")
def test_control_characters_are_named(control):
    named = f"expected text, found the control character U+{ord(control):04X}"
    assert refusal(f"##\n#{control}p").startswith(f"line 2, column 2: {named}")
    assert refusal(f"title: a{control}b\n#p").startswith(f"line 1, column 9: {named}")


@pytest.mark.parametrize(
    ("data", "place"),
    [
        ("##\n#pé".encode("latin-1"), "line 2, column 3"),
        (b"\xef\xbb\xbf#\xff", "line 1, column 2"),
        ("#p".encode("utf-16"), "line 1, column 1"),
        ("#p".encode("utf-16-le"), "line 1, column 2"),
    ],
)
def test_other_encodings_are_refused_with_advice(data, place):
    assert refusal(data).startswith(place)
    assert "save it as UTF-8" in refusal(data)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " q \n . ",
        "start: 1,1\n1 p 2",
        "Dear reader,\nthis is an example of prose.\n",
        "import sys\n\n## print the maze\nprint(sys.path)  # perhaps\n",
        '{\n  "walls": [1, 0, 1],\n  "exit": "next box"\n}',
    ],
)
def test_a_file_in_no_known_format_gets_the_list_of_them(text):
    assert "a dungeon, an edge maze, a character grid" in refusal(text)


PAST_LIMITS = {
    "expected at most 8 MiB": lambda: b"\xff" * (formats.MAX_BYTES + 1),
    "line 1, column 2049: expected at most 2,048 cells": lambda: "p" + "#" * 2048,
    "line 2049: expected at most 2,048 rows": lambda: "p\n" + "#\n" * 2048,
    "column 10241: expected at most 2,048 cells": lambda: ".... " * 2049,
    "2049: expected at most 2,048 rows": lambda: "....\n" * 2049,
    "column 4098: expected at most 2,048 cells": lambda: "+-" * 2049 + "+",
    "line 4098: expected at most 2,048 rows": lambda: "+-+\n| |\n" * 2049 + "+-+",
    "line 1, column 3: expected y from 0 to 2,047": lambda: "0 2048 0 0 0 0",
    "expected a width from 1 to 2,048": lambda: "height 1\nwidth 2049\nmap\n.",
    "expected at most 699,050 lines": lambda: "\n" * 700_000,
    "the map is too large": lambda: "+-" * 2048 + "+" + "\n" * 4096 + "+",
}


@pytest.mark.parametrize("message", PAST_LIMITS)
def test_limits(message):
    assert message in refusal(PAST_LIMITS[message]())


def test_the_longest_sides_are_read():
    assert read("p" + " " * 2046 + ">\n" + "#\n" * 8).map.par == 2047
    assert read("goal: 1,2048\n" + "....\n" * 2048).map.par == 2047


def test_a_map_that_could_not_be_uploaded_again_is_refused(monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 1000)
    assert "in its native format" in refusal(bytes(256))


def check_any(data, options=formats.NO_OPTIONS):
    """A sound map or a printable refusal, and either can leave a worker process."""
    try:
        reading = formats.read(data, options)
    except MapError as error:
        texts = [str(pickle.loads(pickle.dumps(error)))]
        assert "expected" in texts[0].lower()
        texts += report.refusal(error).split("\n")
    else:
        map = reading.map
        assert read(data, **options._asdict()) == pickle.loads(pickle.dumps(reading))
        assert unpack(pack(map)) == map
        assert unpack(pack(map)).par == map.par == search.par(map) != 0
        assert (map.par is None) == (not map.goal_count)
        assert not map.floor(map.start_floor).is_block(map.start)
        texts = [*reading.notes, *reading.warnings, map.title, map.author, *map.rows]
    for character in set("".join(texts)):
        assert unicodedata.category(character) != "Cc"
        assert unicodedata.bidirectional(character) not in ("RLO", "LRO", "RLE", "RLI", "PDF")


@given(st.binary(max_size=300) | st.text().map(str.encode))
def test_any_bytes(data):
    check_any(data)


@pytest.mark.parametrize("file", FILES, ids=[*TEXTS, *STRICT, "binary", "PNG", *PICTURES])
@given(st.data())
def test_any_damage(file, data):
    patches = st.binary(max_size=2) | st.text("#pP>SEXG%.+-|o 01\n\t`:,", max_size=4).map(
        str.encode
    )
    edits = st.tuples(st.integers(0, len(file)), st.integers(0, 3), patches)
    for offset, length, patch in data.draw(st.lists(edits, max_size=3)):
        file = file[:offset] + patch + file[offset + length :]
    check_any(file)


@given(st.lists(st.text("#  .>abp1`~", max_size=5), min_size=1, max_size=4), st.integers(1, 4))
def test_any_small_dungeon(lines, x):
    check_any("\n".join([f"start: {x},1", *lines]).encode())


@given(
    st.lists(st.text("#  .>pP1a`~*du", max_size=5) | st.just("floor: 2"), min_size=1, max_size=5)
)
def test_any_small_strict_dungeon(lines):
    check_any("\n".join(["thing: * gem", "thing: d down", "thing: u up", *lines]).encode())


@given(furnished.TEXTS, st.data())
def test_any_map_with_things_whole_or_damaged(text, data):
    check_any(text.encode())
    offset, patch = (
        data.draw(st.integers(0, len(text))),
        data.draw(st.text("+-|v>pO d\n", max_size=2)),
    )
    check_any((text[:offset] + patch + text[offset + 1 :]).encode(), data.draw(OPTIONS))


LEVELS = st.sampled_from([0, 150, 255])
CELLS = st.tuples(st.integers(0, 4), st.integers(1, 3))
OPTIONS = st.builds(
    formats.Options,
    start=st.none() | CELLS,
    goals=st.lists(CELLS, max_size=2).map(tuple),
    wall=st.sampled_from(["", "", "#", "1", "X1"]),
    invert=st.booleans(),
)


@given(st.lists(st.text("##110  .,;\tSE@>ptoX[]'", max_size=7), min_size=1, max_size=5), OPTIONS)
def test_any_small_grid_with_any_options(lines, options):
    check_any("\n".join(lines).encode(), options)


@given(
    arrays(np.uint8, st.tuples(st.integers(1, 7), st.integers(1, 7), st.just(3)), elements=LEVELS),
    st.integers(1, 9),
    st.sampled_from(["PNG", "JPEG"]),
    OPTIONS,
)
def test_any_small_picture_with_any_options(colours, scale, format, options):
    check_any(picture(colours.repeat(scale, axis=0).repeat(scale, axis=1), format), options)


@given(st.integers(1, 4), st.data())
def test_any_edges_are_written_and_read_back(width, data):
    rows = data.draw(st.lists(st.binary(min_size=width, max_size=width), min_size=1, max_size=4))
    map = build.maze(width, b"".join(rows))
    assert read(formats.write(map)).map == map


@given(arrays(np.bool_, st.tuples(st.integers(1, 9), st.integers(1, 9)), fill=st.nothing()))
def test_the_largest_area_is_the_one_that_a_search_finds(floor):
    floor[0, 0] |= not floor.any()
    lines = ["".join(" " if tile else "#" for tile in row) for row in floor]
    map = build.dungeon(lines, (1, 1))
    cells = [map.cell(index) for index in np.flatnonzero(floor).tolist()]
    expected = max(cells, key=lambda cell: len(search.distances(map, [cell])))
    assert defaults.by_largest_area(floor, None).start == expected
    terrain = "\n".join(lines).replace(" ", ".")
    check_any(f"height {map.height}\nwidth {map.width}\nmap\n{terrain}".encode())
