import pytest

from mazehall.maps.geometry import COMPASS, Direction
from mazehall.maps.step import step
from tests.maps.reading import read, refusal, summary


@pytest.mark.parametrize(
    ("text", "size", "start", "goals", "par"),
    [
        ("#####\n#A.b#\n#####", (5, 3), (2, 2), [(4, 2)], 2),
        ("XxXxX\nXs*Tx\nXXXXX", (5, 3), (2, 2), [(4, 2)], 2),
        ("*****\n*S.F*\n*****", (5, 3), (2, 2), [(4, 2)], 2),
        ("#####\n#SxG#\n#####", (5, 3), (2, 2), [(4, 2)], 2),
        ("XXXXX\nXSpEX\nXXXXX", (5, 3), (2, 2), [(4, 2)], 2),
        ("S...\n.##.\n...E", (4, 3), (1, 1), [(4, 3)], 5),  # its rows look like an edge maze's
        ("XXXX\nS...\n...E", (4, 3), (1, 2), [(4, 3)], 4),
        ("SOOOX\nXXOXX\nOOOOE", (5, 3), (1, 1), [(5, 3)], 6),  # its first row looks like a word
        ("Plan P\n#SE#", (4, 1), (2, 1), [(3, 1)], 1),
        ("Six by six\n****\n*SE*", (4, 2), (2, 2), [(3, 2)], 1),
        ("#S \n## \n#E ", (3, 3), (2, 1), [(2, 3)], 4),
        ("#####\n S   \n#####", (5, 3), (2, 2), [(5, 2)], 3),  # a start and no goal: the farthest
        ("#  ##\n#   #\n### #", (5, 3), (2, 1), [(4, 3)], 4),
        ("..##\n.#.#\n....\n####", (4, 4), (1, 1), [(4, 3)], 5),  # a gap turns the corner
        ("#.###\n#.#.#\n###.#", (5, 3), (2, 1), [(2, 2)], 1),  # the other gap is out of reach
        ("######\n#.#..#\n###.##\n######", (6, 4), (4, 2), [(5, 2)], 1),
    ],
)
def test_character_grids(text, size, start, goals, par):
    assert summary(text) == ("character-grid", size, start, goals, par)


def test_pacman_takes_the_nearest_dot():
    assert summary("%%%%%%%%\n%.pP G.%") == ("pacman", (8, 2), (4, 2), [(2, 2), (7, 2)], 2)


@pytest.mark.parametrize(
    "text",
    [
        "+---+---+---+\n|       | G |\n+   +   +   +\n| S |       |\n+---+---+---+",
        "o--o--o--o\n|     |g |\no  o  o  o\n| p|     |\no--o--o--o",
        "+-+-+-+\n|   |G|\n+   + +\n|S|   |\n+-+-+-+",
        "  +---+ . +---+\n  |  *    . G |\n  +   +   +   +\n  | S |       |\n  +-----------+",
    ],
)
def test_post_and_wall_styles(text):
    assert summary(text) == ("post-and-wall", (3, 2), (1, 2), [(3, 1)], 5)
    assert read(text).map.edges == read("WN.. .N.E WN.E\nW.SE W.S. ..SE").map.edges


@pytest.mark.parametrize(
    ("text", "start", "goals", "par"),
    [
        ("+ +-+-+\n|     |\n+-+-+ +\n|\n+-+-+-+", (1, 1), [(3, 2)], 3),
        ("+-+-+S+\n|     |\n+-+-+ +\nG     |\n+-+-+-+", (3, 1), [(1, 2)], 3),
        ("+-+-+-+\n|     |\n+ +-+-+\n|     |\n+ +-+-+", (1, 2), [(2, 1), (2, 2)], 1),  # one gap
        ("+-+-+-+\n| |   |\n+ + + +\n| |   |\n+-+-+-+", (1, 2), [(1, 1)], 1),
        ("+-+-+-+\n|     |\n+ +-+-+\n|S    |\n+-+-+-+", (1, 2), [(3, 1)], 3),
        ("+-+-+-+\n|s    |\n+-+-+ +\n|E    |\n+-+-+-+", (1, 1), [(1, 2)], 5),
        ("+-+-+-+\n|S    |\n+ +-+ +\n|   |  \n+-+-+-+", (1, 1), [(3, 2)], 3),
        ("+-+-+-+\n\n+ +-+-+\n|     |\n+-+-+-+", (1, 1), [(3, 1)], 2),
    ],
)
def test_post_and_wall_starts_and_goals(text, start, goals, par):
    assert summary(text) == ("post-and-wall", (3, 2), start, goals, par)


def test_binary_and_number_list_count_from_the_bottom_left():
    columns = bytearray(256)
    columns[0], columns[1 * 16 + 2] = 1 | 4 | 8, 2
    lines = [
        f"{index // 16} {index % 16} " + " ".join(str(bits >> side & 1) for side in range(4))
        for index, bits in enumerate(columns)
    ]
    centre = [(8, 8), (9, 8), (8, 9), (9, 9)]
    assert summary(bytes(columns)) == ("micromouse-binary", (16, 16), (1, 16), centre, 14)
    map = read(bytes(columns)).map
    assert map.facing is Direction.EAST
    assert [side for side in COMPASS if not step(map, (2, 14), side)] == [Direction.EAST]
    assert read("\n".join(reversed(lines))).map == map


def test_movingai_terrain():
    text = "width 5\nheight 2\nmap\n.@GS.\nTO.W."
    assert summary(text) == ("movingai", (5, 2), (3, 1), [(5, 2)], 3)


@pytest.mark.parametrize(
    ("rows", "drawn"),
    [
        ("...\n...\n...", ("   ", "   ", "  >")),
        ("@..\n@@.\n...", ("#  ", "## ", "> .")),
        (".@.\n.@.\n.@.", (" # ", " # ", ">#.")),
        ("...\n@@@\n...\n...", ("  .", "###", "   ", "  >")),
        ("@@@\n.@.\n...", ("###", " #>", "  .")),
    ],
)
def test_a_blank_edge_survives_a_download(rows, drawn):
    map = read(f"height {len(drawn)}\nwidth 3\nmap\n{rows}").map
    assert map.rows == drawn


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#.#\n#.#\n#.#", ["first gap"]),
        ("0 0 0 0 0 0\n1 0 0 0 0 0", ["micromouse default"]),
        ("####\n#..#\n####", ["largest open area", "no goal is marked"]),
        ("#.###\n#.#.#\n###.#", ["first gap", "out of reach"]),
        ("#S \n## \n#E ", ["last column"]),
        ("#SE#", []),
    ],
)
def test_the_notes_name_the_rules_that_were_used(text, words):
    assert all(word in note for word, note in zip(words, read(text).notes, strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n#.E#", "line 2, column 3: a goal but no start; expected S or A"),
        ("%%%%\n% .%", "line 2, column 3: a goal but no start; expected P"),
        ("#SA E#", "line 1, column 3: expected one start"),
        ("###\n#S#\n###", "line 2, column 2: expected a way out of the start (2,2)"),
        ("###\n###", "expected some floor"),
        ("+-+-+\n|G  |\n+-+-+", "line 2, column 2: a goal but no start; expected S or p"),
        ("+-+-+\n|S|G|\n+-+-+", "line 2, column 4: expected a way from the start (1,1)"),
        ("+-+-+\n|S p|\n+-+-+", "line 2, column 4: expected one start"),
        ("+-+-+\n|S X|\n+-+-+", "line 2, column 4: expected a mark for the goal, found only 'X'"),
        ("+ +-+ +\n|     |\n+-+ +-+", "expected marks or two gaps in the border, found 3"),
        ("+-+-+\n|S G|", "line 2: expected the maze to go on"),
        ("+-+-+\n|S G|\n+-", "line 3, column 3: expected a post, '+' or 'o', found nothing"),
        ("+--+--+\n|S  |G|\n+--+--+", "line 2, column 5: expected the inside of a cell"),
        ("+-+-+\n|S#G|\n+-+-+", "line 2, column 3: expected '|' or a blank, found '#'"),
        ("+-+-+\n|S G|\n+=+-+", "line 3, column 2: expected '-' or a blank, found '='"),
        ("+-+-+\n|S G| x\n+-+-+", "line 2, column 6: expected the line to end at column 5"),
        ("+----+\n|S  G|\n+----+", "line 1, column 6: expected posts every 2, 3 or 4 columns"),
        ("+-+-+\n|S\tG|\n+-+-+", "line 2, column 3: expected spaces, found a tab"),
        ("0 0 1 0 1 1\n1 0 1 1 1", "line 2: expected six numbers"),
        ("0 0 1 0 1 1\n1 0 1 2 1 0", "line 2, column 7: expected 0 or 1 for the east wall"),
        ("0 0 1 0 1 1\n-1 0 1 1 1 0", "line 2, column 1: expected x from 0 to 2,047"),
        ("0 0 1 0 1 1\n0 0 1 1 1 0", "line 2: expected each cell once"),
        (
            "0 0 1 0 1 1\n1 1 1 1 1 0",
            "line 2: expected a line for every cell of 2 by 2, found none for 0 1",
        ),
        ("height 2\nwidth 2\nmap\n..", "line 4: expected 2 rows"),
        ("height 2\nwidth 2\nmap", "line 3: expected 2 rows"),
        ("height 2\nwidth 2\nmap\n..\n.", "line 5, column 2: expected 2 characters"),
        ("height x\nwidth 2\nmap\n..", "line 1, column 8: expected a height from 1 to 2,048"),
        ("width 2\nmap\n..", "line 2: expected 'height' and 'width'"),
        ("type octile\nheight 1\nwidth 2\n..", "line 1: expected 'height', 'width' and 'map'"),
    ],
)
def test_refusals(text, message):
    assert refusal(text).startswith(message)
