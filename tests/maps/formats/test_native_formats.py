import re
from pathlib import Path

import pytest

from mazehall.maps import formats
from mazehall.maps.geometry import COMPASS, Direction, Edge
from tests.maps.reading import read, refusal, summary

WALKS = (Path(__file__).parents[2] / "examples" / "dungeon-walks.txt").read_text()


@pytest.mark.parametrize("frame", re.findall(r"^start\n((?:\|.*\n)+)", WALKS, re.M))
def test_the_example_walks_are_dungeons(frame):
    lines = [line[1:-1] for line in frame.splitlines()]
    reading = read("\n".join(lines))
    width = max(map(len, lines))
    assert (reading.format, reading.map.par, reading.warnings) == ("dungeon", None, ())
    assert reading.map.rows == tuple(line.replace("p", " ").ljust(width) for line in lines)


@pytest.mark.parametrize("row", ["#p >#", "#S E#"])
def test_headers_under_a_map_are_pointed_out(row):
    warnings = read(f"#####\n{row}\n#####\ntitle: x\n\nauthor: y\n\n").warnings
    assert warnings == tuple(
        f"line {line}: this is no header, since those go above the map" for line in (4, 6)
    )


def test_a_dungeon_with_no_blocks_is_told_what_it_lacks():
    assert "put 'start: X,Y' above it" in refusal("p..>")
    assert read("start: 1,1\np..>").map.par == 3


def test_headers():
    map = read("Title:  A: b #1 ## \nauthor: Zoë\nFACING: e\ngoal: 3,1\ngoal: (4, 1)\n#P..#").map
    assert (map.title, map.author, map.facing) == ("A: b #1 ##", "Zoë", Direction.EAST)
    assert (map.rows, map.par) == (("# >>#",), 1)
    assert formats.write(map) == "title: A: b #1 ##\nauthor: Zoë\nfacing: east\n#p>>#\n"


@pytest.mark.parametrize(
    ("text", "size", "start", "goals", "par"),
    [
        ("#p  \n##", (4, 2), (2, 1), [], None),  # a free walk's trailing blanks count
        ("#p>  \n##", (3, 2), (2, 1), [(3, 1)], 1),
        ("#p \n## \n#> ", (3, 3), (2, 1), [(2, 3)], 4),  # the way runs through them
        ("#p\n\n#>", (2, 3), (2, 1), [(2, 3)], 2),
        ("start: 2,1\n#.>#", (4, 1), (2, 1), [(3, 1)], 1),
        ("start: 2,1\n#p>#", (4, 1), (2, 1), [(3, 1)], 1),
        ("start: 3,1\ngoal: 1,2\nab1\n.#", (3, 2), (3, 1), [(1, 2)], 3),  # "abp" would be a title
        ("#p hall\n#>#", (7, 2), (2, 1), [(2, 2)], 1),
        ("start: 1,1\np >", (3, 1), (1, 1), [(3, 1)], 2),
        (".... ....\n.#.. ..p.", (9, 2), (8, 2), [], None),
        ("+-----+\n|#p > |\n+-----+", (7, 3), (3, 2), [(5, 2)], 2),
        ("# # # #\n# p > #\n# # # #", (7, 3), (3, 2), [(5, 2)], 2),  # its blanks are floor
        ("#######\n#stop>#\n#######", (7, 3), (5, 2), [(6, 2)], 1),  # a word within walls
        ("#1p>\n 2 #", (4, 2), (3, 1), [(4, 1)], 1),
        ("start: 2,2\n####\n#  #\nhelp, pal", (9, 3), (2, 2), [], None),
        ("start: 2,1\na1p\n#", (3, 2), (2, 1), [], None),
        ("ooo\n#p#\n~~~", (3, 3), (2, 2), [], None),
    ],
)
def test_dungeons(text, size, start, goals, par):
    assert summary(text) == ("dungeon", size, start, goals, par)


def test_the_sides_of_a_cell():
    map = read("DH.E\ten..  \n\nS..H ....").map
    sides = {cell: [map.edge(cell, side) for side in COMPASS] for cell in [(1, 1), (2, 1), (1, 2)]}
    assert sides == {
        (1, 1): [Edge.HIDDEN, Edge.WALL, Edge.OPEN, Edge.DOOR],
        (2, 1): [Edge.WALL, Edge.WALL, Edge.OPEN, Edge.OPEN],
        (1, 2): [Edge.OPEN, Edge.HIDDEN, Edge.WALL, Edge.OPEN],
    }
    assert (map.start, map.facing, map.par) == ((1, 1), Direction.NORTH, None)
    assert formats.write(map) == "DH.E .N.E\n..SH ....\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("#p E#", "line 1, column 4: 'E' is a goal in other formats"),
        ("goals: 2,1\nWNS. .NSE", "line 1: 'goals' is skipped"),
        ("#p🌲>#", "line 1, column 3: '🌲' counts as one cell"),
        ("start: 2,1\ngoal: 1,1\nWNS. .NS. WNSE", "a trap at (3,1)"),
    ],
)
def test_warnings(text, warning):
    [found] = read(text).warnings
    assert found.startswith(warning)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "WN.. .N.E\nW... ...E\nW.S. W.S",
            "line 3, column 6: expected four characters, found 'W.S'",
        ),
        ("WNS .N.E\nW... ...E", "line 1, column 1: expected four characters, found 'WNS'"),
        ("WNSX .N.E\nW... ...E", "line 1, column 4: expected '.', W, N, S, E, D or H, found 'X'"),
        ("WN.. .N.E\nW.#. ...E", "line 2, column 3: expected '.', W"),
        ("WN.. .N.E\nW.S.", "line 2, column 5: expected 2 cells as in the first row, found 1"),
        ("WN..\nW.S. ..SE", "line 2, column 6: expected 1 cells"),
        ("ND.. ....", "line 1, column 2: expected a wall or a passage to the north, found both"),
        (
            "goal: 3,1\n.... ....",
            "line 1, column 7: expected a position from 1,1 to 2,1, found 3,1",
        ),
        ("start: 0,1\n.... ....", "line 1, column 8: expected a position from 1,1"),
        ("goal: 2,1 x\n.... ....", "line 1, column 11: expected a position as x,y, found 'x'"),
        ("goal:\n.... ....", "line 1, column 6: expected a position as x,y, found nothing"),
        ("goal: 1,1\n.... ....", "line 1, column 7: expected the start and the goal apart"),
        ("goal: 2,1\n...E ....", "line 1, column 7: expected a way from the start (1,1) to a goal"),
        ("facing: up\n#p#", "line 1, column 9: expected north, east, south or west, found 'up'"),
        ("title: a\ntitle: b\n#p#", "line 2: expected one 'title:' line"),
        ("title: a\tb\n#p#", "line 1, column 9: expected no tab in the title"),
        (f"author: {'a' * 81}\n#p#", "line 1, column 89: expected at most 80 characters"),
        ("goal: 1,1\n#p#", "line 1, column 7: expected floor at (1,1), found a wall"),
        ("#p#\n#P#", "line 2, column 2: expected one start, found more than one: (2,1) and (2,2)"),
        ("start: 3,1\n#p #", "line 2, column 2: expected one start"),
        (
            "#p#>",
            "line 1, column 4: expected a way from the start (2,1) to a goal; out of reach: (4,1)",
        ),
        ("##\n#\tp", "line 2, column 2: expected spaces, found a tab"),
    ],
)
def test_refusals(text, message):
    assert refusal(text).startswith(message)
