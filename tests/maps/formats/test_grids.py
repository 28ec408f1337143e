"""Imported grids in the many ways that people save them, and the ones that must be refused."""

import pytest

from mazehall.maps import formats
from tests.maps.reading import read, refusal, summary

MARKED = ["1111111", "1S10001", "1010101", "10001E1", "1111111"]
GAPPED = ["1011111", "1010001", "1010101", "1000101", "1111101"]
BLANK = {"1": "#", "0": " "}
DOTTED = {"1": "#", "0": "."}


def grid(rows, between="", cells=None, before="", after=""):
    lines = (between.join((cells or {}).get(cell, cell) for cell in row) for row in rows)
    return "".join(f"{before}{line}{after}\n" for line in lines)


SAVED = {
    "packed": grid(MARKED),
    "0 for the wall": grid(MARKED, "", {"1": "0", "0": "1"}),
    "2 and 3": grid(MARKED, " ", {"S": "2", "E": "3"}),
    "P and G": grid(MARKED, "", {"S": "P", "E": "G"}),
    "@": grid(MARKED, "", {"S": "@"}),
    "lower case": grid(MARKED, " ").lower(),
    "coins and enemies": grid(MARKED).replace("10001E", "1CXG1E"),
    "2 as ground": grid(MARKED).replace("10001E", "12231E"),
    "commas": grid(MARKED, ", "),
    "a last semicolon": grid(MARKED, ";", after=";"),
    "tabs": grid(MARKED, "\t"),
    "tabs and P": grid(MARKED, "\t", DOTTED | {"S": "P"}),
    "quotes": grid(MARKED, '","', before='"', after='"'),
    "quoted blanks": grid(MARKED, ",", {"1": "X", "0": '" "'}),
    "empty cells": grid(MARKED, ",", {"1": "#", "0": ""}),
    "away from the sheet's corner": ",,,,,,,,\n" + grid(MARKED, ",", before=",,") + ",,,,\n",
    "a title cell": "My maze,,,,,,\n" + grid(MARKED, ","),
    "floats": grid(MARKED, " ", {"1": "1.0e+00", "0": "0.0e+00", "S": "2.0", "E": "3.0"}),
    "numpy's floats": grid(MARKED, ". ", {"S": "2", "E": "3"}, " [", ".]"),
    "column numbers": "0,1,2,3,4,5,6\n" + grid(MARKED, ","),
    "row and column numbers": "title:\n\t1\t2\t3\t4\t5\t6\t7\n"
    + "".join(grid([row], "\t", None, f"{y}\t") for y, row in enumerate(MARKED, 1)),
    "six numbers above": "7 5 1 1 5 3\n" + grid(MARKED),
    "a list": "maze = [\n" + grid(MARKED, ", ", {"S": "2", "E": "3"}, "  [", "],") + "]\n",
    "a list of characters": grid(MARKED, "', '", BLANK, "['", "'],"),
    "a list of strings": "[\n" + grid(MARKED, "", BLANK, '  "', '",') + "]",
    "an array": "int maze[5][7] = {\n" + grid(MARKED, ",", None, "  {", "},") + "};",
    "blanks for floor too": grid(MARKED, " ", BLANK),
    "three blanks": grid(MARKED, "   ", DOTTED),
    "a slip in the blanks": grid(MARKED, " ").replace("S ", "S  "),
    "indented": grid(MARKED, "", BLANK, before="   "),
    "double-spaced": grid(MARKED, "", BLANK, after="\n"),
    "numbered": "  0123456\n"
    + "".join(grid([r], "", BLANK, f"{y} ") for y, r in enumerate(MARKED)),
    "remarks": grid(MARKED, "", BLANK, after="  // a row"),
    "comments": "# map one\n#\n# 1 is a wall\n" + grid(MARKED, " "),
    "an underlined title": "Maze\n====\n" + grid(MARKED, "", BLANK),
    "a caption with a p": grid(MARKED, "", BLANK) + "\nSteps: 10\n",
    "blocks": grid(MARKED, " ", {"1": "█", "0": ".", "S": "@", "E": ">"}),
    "stars and a stray X": grid(MARKED, "", {"1": "*", "0": " "}).replace("S*  ", "S* X"),
    "0 for the floor": grid(MARKED, "", {"1": "*"}),
    "many traps": grid(MARKED, "", DOTTED).replace("#...#E", "#TT.#E"),
    "monsters": grid(MARKED, "", DOTTED | {"S": "@", "E": ">"}).replace("#...#>", "#g.T#>"),
    "spaced Pacman": grid(MARKED, " ", {"1": "%", "0": " ", "S": "P", "E": "."}),
    "a wall header": "title:\nWall: 'W'\n" + grid(MARKED, "", {"1": "W", "0": "."}),
    "two walls": "wall: 14\n" + grid(MARKED).replace("1S1", "1S4"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_the_same_maze_however_it_is_saved(text):
    assert read(text).map == read(grid(MARKED, "", DOTTED)).map
    assert read(text).map.par == 10


@pytest.mark.parametrize(
    "text",
    [
        grid(GAPPED),
        grid(GAPPED, ","),
        grid(GAPPED, " ", BLANK),
        grid(GAPPED, "", {"1": "0", "0": " "}),
        "7 5\n" + grid(GAPPED, " "),
        "5\n7\n" + grid(GAPPED),
        "5,7,,,,,\n" + grid(GAPPED, ","),
        grid(GAPPED).replace("101", "1S1", 1),
    ],
)
def test_in_by_one_gap_and_out_by_the_other(text):
    assert summary(text)[1:] == ((7, 5), (2, 1), [(6, 5)], 12)


def test_a_digit_grid_six_wide_is_no_number_list():
    text = grid(["101111", "100001", "101101", "111101"], " ")
    assert summary(text) == ("digit-grid", (6, 4), (2, 1), [(5, 4)], 6)


ROOM = ["111111111", "1S0000001", "100101001", "100101001", "1000000G1", "111111111"]


@pytest.mark.parametrize("floor", "eEFT")
def test_a_letter_that_covers_the_floor_is_no_goal(floor):
    assert summary(grid(ROOM, "", {"1": "#", "0": floor}))[2:] == ((2, 2), [(8, 5)], 9)
    assert summary(grid(ROOM, "", {"1": "#", "0": floor, "G": floor}))[2:] == ((2, 2), [(8, 5)], 9)


def test_a_row_that_looks_like_six_numbers_makes_no_number_list():
    rows = ["11111111111", "1 1 1 1 1 1", "1S       E1", "11111111111"]
    assert summary(grid(rows)) == ("digit-grid", (11, 4), (2, 3), [(10, 3)], 8)


def test_zeros_around_a_maze_of_ones_are_not_taken_for_its_wall():
    text = grid(["0" * 7, *MARKED, "0" * 7], before="0", after="0")
    assert "a border of '0' around one of '1'; give --wall" in refusal(text)
    assert read(text, wall="1").map.par == 10


def test_numbers_above_a_digit_grid_are_not_skipped_in_silence():
    reading = read("7 5\n1 1\n" + grid(MARKED))
    assert reading.notes == ("line 1 is the grid's size",)
    assert reading.warnings == ("line 2: these numbers are skipped",)


REFUSED = [
    ("7 5\n1 0\n5 4\n" + grid(GAPPED, " "), "line 2: '1 0' may be a start", "--start"),
    ("7 5\n0 1\n" + grid(GAPPED, "", {"1": "x", "0": " "}), "line 2: '0 1' may be", "--start"),
    (grid(GAPPED, " ") + "0 1 4 5\n", "line 6: '0 1 4 5' may be", "--goal"),
    ("start 1 0\nend 5 4\n" + grid(GAPPED), "line 1: 'start 1 0' may be", "--start"),
    (grid(GAPPED) + "\n" + grid(GAPPED), "line 6: expected one maze", ""),
    (grid(MARKED, ",", {"S": "200"}), "line 2, cell 2: expected one character", "'200'"),
    (grid(MARKED, " ", DOTTED).replace(". . .", ".. .", 1), "line 2, cell 4: expected one", "'..'"),
    (grid(MARKED).replace("1S1000", "1S100"), "line 2: expected 7 cells", "found 6"),
    (grid(MARKED, "", {"1": "W", "0": "."}), "a border of 'W'", "--wall 'W'"),
    (
        grid(MARKED, "", {"1": "*", "0": " "}).replace("*   *E", "*XXX*E"),
        "a border of '*'",
        "--wall",
    ),
    (grid(["44444", "42104", "40114", "41113", "44444"]), "'0' and '1' inside", "--wall"),
    (grid(["0010", "1010", "0000", "0111"]), "no digit that makes a clear border", "--wall"),
    (grid(["00000", "01100", "00000", "00110", "00000"]), "a large open area", "--wall"),
    (grid(["S0000", "01100", "00000", "0011E"]), "out of reach", "--wall"),
    (grid(GAPPED).replace("1000101", "1010101"), "a way between the two gaps", "--start"),
    ("+=====+\n=S # #=\n=# # E=\n+=====+", "in a frame", "--wall '#+='"),
    (grid(MARKED, "", {"E": "F"}), "line 4, column 6: expected a mark for the goal", "'goal: X,Y'"),
    (grid(MARKED, "", DOTTED | {"E": "$"}), "found only '$'", "'wall: #' and 'goal: X,Y'"),
    (grid(MARKED).replace("10001E", "12001E"), "could be the start: 'S' and '2'", "--start"),
    (grid(MARKED, "", DOTTED).replace("#...#E", "#G..#E"), "could be the goal", "--goal"),
    ("#########\n#S    END\n#########", "found the label 'END'", "--goal"),
    ("; 1\n#####\n#@$.#\n#####\n\n; 2\n######\n#@ $.#\n######", "Sokoban", ""),
    ("#####......\n#...#......\n#####......", "lies outside the maze", "--start"),
    (".......\n.#####.\n.#S..#.\n.###.#.\n.......\n.......", "lies outside the maze", "--goal"),
    ("P1\n# by me\n3 3\n1 0 1\n1 0 1\n1 0 1\n", "only 'p' is in a word", "'start: X,Y'"),
    ("wall: Q\n" + grid(MARKED), "expected the wall 'Q' in the grid", ""),
    ("wall:\n" + grid(MARKED), "line 1, column 6: expected the wall's character", ""),
]


@pytest.mark.parametrize(("text", "cause", "remedy"), REFUSED, ids=[row[1] for row in REFUSED])
def test_refusals(text, cause, remedy):
    assert cause in refusal(text)
    assert remedy in refusal(text)


def test_options_outrank_headers_which_outrank_an_imported_file_s_marks():
    text = "start: 2,4\ngoal: 4,2\n" + grid(MARKED)
    assert summary(text)[2:] == ((2, 4), [(4, 2)], 4)
    assert summary(text, start=(6, 2), goals=((2, 2), (4, 4)))[2:] == ((6, 2), [(2, 2), (4, 4)], 4)


def test_a_start_header_makes_a_dungeon_unless_there_is_a_wall_header():
    text = grid(MARKED, " ", DOTTED)
    assert summary("start: 3,2\n" + text)[:2] == ("dungeon", (13, 5))
    assert summary("wall: #\nstart: 2,3\n" + text)[:3] == ("character-grid", (7, 5), (2, 3))
    assert summary(text, start=(2, 3))[:3] == ("character-grid", (7, 5), (2, 3))


WITH_P = DOTTED | {"S": "P"}
SEPARATED = {
    "commas": (grid(MARKED, ",", WITH_P), ","),
    "commas and blanks": (grid(MARKED, ", ", WITH_P), ","),
    "empty cells": (grid(MARKED, ",", WITH_P | {"0": ""}), ","),
    "semicolons": (grid(MARKED, ";", WITH_P, after=";"), ";"),
    "quotes": (grid(MARKED, '","', WITH_P, '"', '"'), ","),
    "a list": ("maze = [\n" + grid(MARKED, "', '", WITH_P, "  ['", "'],") + "]\n", ","),
    "blanks": (grid(MARKED, " ", WITH_P), " "),
    "blanks for floor too": (grid(MARKED, " ", BLANK | {"S": "p"}), " "),
    "a title and CRLF": ("My maze\r\n" + grid(MARKED, " ", WITH_P, after=" \r"), " "),
}


@pytest.mark.parametrize(("text", "separator"), SEPARATED.values(), ids=SEPARATED)
def test_a_separated_grid_with_a_p_is_not_taken_for_a_dungeon(text, separator):
    for options in ({}, {"start": (2, 2)}, {"goals": ((6, 4),)}):
        assert f"found '{separator}' between all cells" in refusal(text, **options)
    assert "give --wall '#'" in refusal(text)
    right = ("character-grid", (7, 5), (2, 2), [(6, 4)], 10)
    assert summary(text, wall="#") == summary("wall: #\n" + text) == right


def test_a_start_header_keeps_a_separated_grid_a_dungeon():
    assert "between all cells" in refusal("#,P,.,E,#")
    assert read("start: 3,1\n#,P,.,E,#").map.rows == ("#, ,.,E,#",)


@pytest.mark.parametrize(
    "text",
    [
        "#,p,.,>,#",
        "# # # #\n# p > #\n# # # #",
        "#######\n#,p,.,#\n#######",
        "#,,,#\n#,p,#\n#,,,#",
        "# p #",
        "#   #\n# p #\n#   #",
        "# # #\n  p\n# # #",
        "# # # #\n# p   #\n  ~~~\n# # # #",
    ],
)
def test_a_dungeon_may_have_commas_or_blanks_between_its_blocks(text):
    assert read(text).format == "dungeon"
    assert formats.write(read(text).map) == text + "\n"


def test_options_move_the_marks_of_a_native_map():
    assert read("#p  >#", start=(4, 1), goals=((3, 1),)).map.rows == ("#.> .#",)
    assert summary("goal: 2,1\n.... .... ....", goals=((3, 1),))[2:] == ((1, 1), [(3, 1)], 2)
    assert refusal("#p>#", start=(1, 1)).startswith("--start: expected floor at (1,1)")
    assert refusal("#p>#", goals=((9, 1),)).startswith("--goal: expected a position from 1,1")


def test_an_option_that_does_not_apply_is_pointed_out():
    [warning] = read(grid(MARKED), invert=True).warnings
    assert warning.startswith("--invert means nothing")
