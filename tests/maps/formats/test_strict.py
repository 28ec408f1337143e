"""Drawn mazes, and dungeons with things and floors: what is read, refused and warned of."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.maps import build, formats, search
from mazehall.maps.geometry import COMPASS, Position
from mazehall.maps.things import Thing, ThingKind
from tests.maps.furnished import CISTERN, source
from tests.maps.reading import read, refusal, summary

ROOM = "+---+---+\n| p   > |\n+---+---+\n"
GEM = "thing: * gem\n"
DOWN = "thing: d down\n"


def sides(map, cell):
    return "".join(map.edge(cell, side).name[0] for side in COMPASS)


def test_the_cistern_is_written_as_it_was_drawn():
    reading = read(CISTERN)
    assert (reading.format, reading.map.par, reading.route) == ("drawn-maze", 8, "rrldrull")
    expected = CISTERN.replace("note: Lines like this one are comments.\n", "")
    assert formats.write(reading.map) == expected.replace("u up\n", "u up\nfloor: 1\n")


PASSAGES = """\
+---+---+---+
| p D   H   |
+ v +-^-+ D +
|   >   < > |
+---+-H-+---+
"""


@pytest.mark.parametrize("headers", ["", "floor: 1\n"], ids=["plain", "strict"])
def test_doors_hidden_passages_and_arrows(headers):
    map = read(headers + PASSAGES).map
    found = [sides(map, (x, y)) for y in (1, 2) for x in (1, 2, 3)]
    assert (found, list(map.goals())) == (
        ["WDOW", "WHWD", "WWDH", "WOWW", "OWHW", "DWWO"],
        [(3, 2)],
    )


def test_in_plain_post_and_wall_a_letter_still_outranks_an_arrow_as_the_goal():
    assert summary("+--+--+--+\n|S  >  G |\n+--+--+--+")[2:] == ((1, 1), [(3, 1)], 2)
    assert summary("+-+-+\n>   D\n+-+-+")[2:] == ((1, 1), [(2, 1)], 1)


def test_a_mark_is_a_thing_in_a_cell_and_nothing_new_in_a_wall():
    headers = "".join(f"thing: {mark} gem\n" for mark in "D|v+")
    map = read(
        f"{headers}+---+---+---+\n| p D D   | |\n+ v +---+---+\n| v   +   > |\n+---+---+---+"
    ).map
    assert (map.count(ThingKind.GEM), sides(map, (1, 1))) == (4, "WDOW")


def test_other_letters_are_decoration():
    assert summary("floor: 1\n+---+---+---+\n|S#  xpy  > |\n+---+---+---+")[2:] == (
        (2, 1),
        [(3, 1)],
        1,
    )
    assert read("floor: 1\nA Big Hall\nP S G p >").map.rows == ("A Big Hall", "P S G   > ")


def test_words_ignore_case_but_marks_and_signs_keep_it():
    map = read("THING: a KEY Red\nThing: A Gate GOLD Open\nthing: s SIGN Go  Left\npaAs>").map
    things = [thing.declaration for thing in map.things.values()]
    assert things == ["a key red", "A gate gold open", "s sign Go  Left"]


def test_an_edge_line_sets_one_side_and_has_no_limit():
    map = read("edge: 1,1 EAST door\n" * 300 + ROOM).map
    assert (sides(map, (1, 1)), sides(map, (2, 1))) == ("WDWW", "WWWO")


def test_the_start_and_goals_may_be_on_any_floor():
    text = "start: 2,1,2\ngoal: 1,1,2, 3,1\nthing: u up\n\nfloor: 1\n\n...\n\nfloor: 2\n\n..u\n"
    map = read(text).map
    assert (map.start_position, map.par) == (((2, 1), 2), 1)
    assert list(map.all_goals()) == [((3, 1), 1), ((1, 1), 2)]
    assert read(text, start=(1, 1), goals=((2, 1, 1),)).map.par == 1


def test_a_mark_that_is_never_drawn_is_harmless():
    for drawing in ("#p #  \n", "#p>" + "#" * 200 + "\n#" * 200):
        reading = read(f"thing: O portal\nthing: A lock red\n{drawing}")
        assert reading == read(drawing)
        assert formats.write(reading.map) == formats.write(read(drawing).map)


REFUSED = [
    ("line 1, column 10: expected a thing (key, lock,", "thing: a sword\npa>"),
    (
        "line 1, column 14: expected a colour (red, green, blue, gold), found 'pink'",
        "thing: a key pink\npa>",
    ),
    ("line 1, column 13: expected a colour", "thing: a key\npa>"),
    ("line 1, column 14: expected the line to end, found 'red'", "thing: a gem red\npa>"),
    ("line 1, column 19: expected nothing, or how it starts", "thing: a gate red shut\npa>"),
    ("line 1, column 8: expected a mark", "thing: p gem\np>"),
    ("column 8: expected a mark, which is one printable ASCII", "thing: é gem\np>"),
    ("line 2, column 8: expected a new mark, found '*' declared twice", GEM + GEM + "p>"),
    ("line 1, column 215: expected a sign's text of 1 to 200", f"thing: s sign {'x' * 201}\np>"),
    (
        "line 2, column 2: expected the portal 'O' to stand in two cells, found it once",
        "thing: O portal\npO>",
    ),
    ("line 2, column 5: expected the portal 'O'", "thing: O portal\npO>OOO"),
    (
        "line 2, column 2: expected somewhere for this 'down' to lead, found no floor below",
        DOWN + "pd>",
    ),
    (
        "line 2, column 2: expected somewhere for this 'up' to lead, found no floor above",
        "thing: u up\npu>",
    ),
    (
        "line 2, column 2: expected somewhere for this 'down' to lead, found a block",
        DOWN + "pd\nfloor: 2\n>#",
    ),
    ("found a thing, the gem, at its arrival (2,1,2)", DOWN + GEM + "pd\nfloor: 2\n>*"),
    (
        "line 1, column 8: expected the start on bare floor at (1,1), found a thing",
        f"start: 1,1\n{GEM}*>",
    ),
    (
        "line 1, column 7: expected a goal on bare floor at (2,1), found a thing",
        f"goal: 2,1\n{GEM}p*",
    ),
    ("line 1, column 7: expected a position from 1,1 to 2,1, found 2,1,2", f"goal: 2,1,2\n{GEM}p*"),
    (
        "line 3, column 2: expected a mark in the middle of its cell",
        GEM + ROOM.replace("| p", "|*p"),
    ),
    ("line 3, column 8: expected a mark in the middle", GEM + ROOM.replace("> |", " >|")),
    ("line 3, column 5: expected an arrow across its wall", GEM + ROOM.replace("p  ", "p v")),
    ("line 2, column 3: expected an arrow across its wall", GEM + ROOM.replace("---", "->-", 1)),
    ("line 2, column 2: expected a passage in the middle", GEM + ROOM.replace("---", "D--", 1)),
    ("line 3, column 5: expected '|' or a blank, found '*'", GEM + ROOM.replace("p  ", "p *")),
    ("line 2, column 5: expected a '+' post every four columns", GEM + "+--+--+\n|p  > |\n+--+--+"),
    ("line 2, column 3: expected a way from the start (1,1) to a goal", "thing: A lock red\npA>"),
    ("line 2, column 1: expected a goal", GEM + "p*"),
    ("line 1, column 1: expected a goal", "p.\nfloor: 2\n.."),
    ("line 2, column 1: expected a start", GEM + "P*>"),
    (
        "line 3, column 1: expected one start, found more than one: (1,1) and (1,1,2)",
        "p>\nfloor: 2\np.",
    ),
    ("line 2, column 8: expected floor 2", "p>\nfloor: 3\n.."),
    ("line 1, column 8: expected floor 1", "floor: 2\np>"),
    ("line 2, column 1: expected a drawing of floor 2", "p>\nfloor: 2"),
    (
        "line 16, column 8: expected at most 8 floors",
        "p>" + "".join(f"\nfloor: {n}\n.." for n in range(2, 10)),
    ),
    ("line 5, column 1: expected a drawn maze, as all floors", ROOM + "floor: 2\n.."),
    ("line 5, column 1: expected 2x1 cells", ROOM + "floor: 2\n+---+\n|   |\n+---+"),
    (
        "line 2, column 1: expected 'thing:' before the first drawing, which begins at line 1",
        f"My Maze\n{GEM}{ROOM}",
    ),
    (
        "line 3, column 1: expected a drawn maze or a dungeon, found a four-character",
        f"{GEM}goal: 2,1\nWNS. .NSE",
    ),
    ("line 1, column 7: expected no 'edge:' line in a dungeon", "edge: 1,1 east wall\np>"),
    ("line 1, column 11: expected a side", "edge: 1,1 left wall\n" + ROOM),
    (
        "line 1, column 7: expected a position from 1,1 to 2,1, found 3,1",
        "edge: 3,1 east wall\n" + ROOM,
    ),
    ("line 1, column 7: expected no 'wall:' line", f"wall: X\n{GEM}p>"),
    ("line 1, column 7: expected above or first-person", "view: side\n#p>#"),
    ("line 1, column 7: expected yes or no", "dark: very\n#p>#"),
    ("line 201, column 1: expected at most 200 lines of headers", "note: a\n" * 200 + GEM + "p>"),
]


@pytest.mark.parametrize(("message", "text"), REFUSED, ids=[message for message, _ in REFUSED])
def test_refusals(message, text):
    assert message in refusal(text)


def test_past_the_limit_nothing_is_searched(monkeypatch):
    rows = "p*>".ljust(128, ".") + ("\n" + "." * 128) * 127
    assert read(GEM + rows).map.par == 2
    monkeypatch.delattr(search, "solve")
    assert "at most 16,384 cells in all" in refusal(f"{GEM}{rows}\n.")
    assert "found 32,768" in refusal(f"{rows}\nfloor: 2\n.")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            source("p>\n.o", "##\n#."),
            "a trap at (2,2,2): cells with no way to a goal, 1 in all; a shortest way in is dr",
        ),
        (source("p>*"), "no one finished run can take the gem"),
        (source("o.p.o", ".*>*."), "no one finished run can take all 2 gems"),
        (source("p.d", "#>"), "a player can walk onto the padding at (3,1,2)"),
        (source("p>A"), "line 17, column 3: a red lock with no key"),
        (source("p_>"), "line 17, column 2: a blue gate with no lever"),
        ("theme: Moon\n#p>#", "line 1, column 8: the theme 'Moon' is unknown"),
        (f"{GEM}My Maze\n{ROOM}", "line 2, column 1: this row isn't posts and walls"),
        (GEM + ROOM.replace("p ", "p|"), "line 3, column 4: a '|' inside a cell is decoration"),
    ],
)
def test_warnings(text, warning):
    [found] = read(text).warnings
    assert found.startswith(warning)


def test_padding_behind_walls_and_a_lock_with_its_key_are_no_cause_for_a_warning():
    assert read(source("paAd..\n######", ">..u#\n#####")).warnings == ()


@given(st.integers(2, 4), st.data())
def test_any_edges_are_drawn_and_read_back(width, data):
    rows = data.draw(st.lists(st.binary(min_size=width, max_size=width), min_size=2, max_size=4))
    edges = b"\0" + b"".join(rows)[1:]
    map = build.maze(width, edges, goals=[(2, 1)])
    map = build.with_things(map, {Position((1, 2)): Thing("|", ThingKind.GEM)})
    assert read(formats.write(map)).map == map
