"""Drafts: their text, their edits and their review."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.building.brushes import End, palette
from mazehall.games.building.drawing import SketchWindow
from mazehall.games.building.preview import sight_from
from mazehall.games.building.workbench import Tool, Workbench
from mazehall.games.engine.moves import View
from mazehall.games.frame import Size, flattened
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.view import view
from mazehall.maps import bundled, campaign, formats, generate
from mazehall.maps.geometry import COMPASS, Direction, Position
from mazehall.maps.model import MapError
from mazehall.maps.sketch import edits, starters
from mazehall.maps.sketch.edits import Area
from mazehall.maps.sketch.history import MAX_UNDO, History
from mazehall.maps.sketch.reading import of_map, read
from mazehall.maps.sketch.review import Tint, review, trial
from mazehall.maps.sketch.writing import write
from mazehall.maps.things import Thing, ThingKind

UNFINISHED = """\
title: Half Done
note: Among the headers.
thing: @ portal
thing: v down
thing: k key blue
thing: ! sign Never drawn
note: Last of them.
edge: 1,1 east door
+---+---+---+
| @ |     v |
note: In the drawing.
+ D +---+ ^ +
| k >       |
+---+---+---+
note: At the end.
"""
RAGGED = "thing: a gem\nnote: one\n  #\n p a  >\nfloor: 2\nnote: two\n~~~\n\n#\n"
STARTS = [
    read(UNFINISHED.encode()),
    read(RAGGED.encode()),
    *(edits.resized(starters.empty(dungeon=it, solid=False), 4, 3) for it in (False, True)),
]
BRUSHES = [it for row in palette(dungeon=False) for it in row if it != Thing("", ThingKind.SIGN)]


def doing(method, *arguments):
    return st.tuples(*arguments).map(lambda them: lambda bench: method(bench, *them))


def changing(edit, *arguments):
    return doing(lambda bench, *them: bench.change(edit(bench.sketch, *them)), *arguments)


steps = doing(Workbench.step, st.sampled_from(COMPASS))
sides, margins = st.integers(1, 5), st.integers(0, 1)
actions = st.one_of(
    steps,
    steps,
    doing(Workbench.take_up, st.sampled_from([it for it in Tool if it is not Tool.AIM])),
    doing(Workbench.place, st.sampled_from(BRUSHES)),
    doing(Workbench.place_coloured, st.sampled_from([ThingKind.KEY, ThingKind.GATE])),
    doing(lambda bench, text: bench.place(edits.sign(text)), st.text(max_size=6)),
    doing(Workbench.change_floor, st.sampled_from([-1, 1])),
    doing(Workbench.drag_to, st.tuples(sides, sides)),
    st.sampled_from([Workbench.undo, Workbench.redo, Workbench.pick_up]),
    changing(edits.resized, sides, sides, margins, margins),
    changing(edits.titled, st.text(max_size=6)),
    doing(lambda bench: bench.change(edits.without_floor(bench.sketch, bench.cursor.floor))),
)


@given(st.sampled_from(STARTS), st.lists(actions, min_size=10, max_size=40))
def test_any_edits_save_and_read_back_equal_and_can_be_undone(sketch, sequence):
    bench, window = Workbench(sketch), SketchWindow()
    for action in sequence:
        with suppress(MapError):
            action(bench)
        assert read(write(bench.sketch).encode()) == bench.sketch
        assert bench.cursor.cell in bench.sketch.extent

    text, found = write(bench.sketch), review(bench.sketch)
    assert text.count("note:") >= write(sketch).count("note:")
    if found.playable:
        map, made = formats.read(text.encode()).map, trial(bench.sketch, bench.sketch.start)
        assert made.counts and (made.map, made.map.par, found.par) == (map, map.par, map.par)
    elif bench.sketch.count(">"):
        with pytest.raises(MapError):
            formats.read(text.encode())
    size = window.fit(bench.sketch, Size(12, 6))
    assert len(flattened(window.layers(0, 0, bench, found, follow=True))) == size.rows
    while bench.history.past:
        bench.undo()
    assert bench.sketch == sketch


def test_an_unplayable_draft_keeps_its_marks_and_notes_where_they_were():
    assert write(read(UNFINISHED.encode())) == UNFINISHED
    assert [(str(it.position), it.words) for it in review(STARTS[0]).problems] == [
        ("None", "There is no start yet."),
        ("None", "There is no goal yet."),
        ("3,1", "This stair has no floor below."),
        ("1,1", "This portal has no other end yet."),
    ]


def test_every_bundled_map_and_level_is_the_same_map_as_a_draft():
    for data in [*map(bundled.source, bundled.NAMES), *(it.source for it in campaign.LEVELS)]:
        sketch = read(data)
        assert sketch.as_map(sketch.start) == formats.read(data).map
        assert read(write(sketch).encode()) == sketch


@pytest.mark.parametrize(
    "text", ["#####\n#   #\n#####\n", "title: x\n+---+---+\n| p | > |\n+---+---+\n"]
)
def test_a_plain_drawing_that_cannot_be_played_is_still_a_draft(text):
    assert text.split("\n")[2] in write(read(text.encode()))


def test_what_is_no_map_is_refused_with_its_place():
    with pytest.raises(MapError, match="not a map"):
        read(b"Dear Sir,\nI write to complain.\n")
    with pytest.raises(MapError, match="line 1, column 10: expected a thing"):
        read(b"thing: a sword\n#p#\n")


@pytest.mark.parametrize(
    ("size", "limit"), [((100, 100), "64 KB"), ((200, 200), "16,384 cells"), ((1, 9), "at least 2")]
)
def test_an_edit_past_a_limit_is_refused_and_changes_nothing(size, limit):
    bench = Workbench(before := starters.empty(dungeon=False, solid=True))
    with pytest.raises(MapError, match=limit):
        bench.change(edits.resized(bench.sketch, *size))
    assert bench.history == History(before)


def test_marks_that_would_spell_a_header_are_refused():
    text = "".join(f"thing: {mark} sign {mark}\n" for mark in "note:") + "p####\nnote \n"
    bench = Workbench(read(text.encode()))
    bench.go_to(Position((5, 2)))
    with pytest.raises(MapError, match="read as something else"):
        bench.place(edits.sign(":"))


def test_undo_is_bounded():
    history = History(STARTS[2])
    for number in range(MAX_UNDO + 5):
        history = history.after(replace(history.sketch, title=str(number)), Position((1, 1)))
    assert len(history.past) == MAX_UNDO and history.past[0].sketch.title == "4"


def test_the_review_tints_the_route_traps_and_what_is_out_of_reach():
    text = """\
thing: = ice
+---+---+---+---+---+
| p   =   =       > |
+ v +---+---+---+---+
|       |           |
+---+---+---+---+---+
"""
    found = review(read(text.encode()))
    below = [Tint.PROBLEM, Tint.TRAP, *[Tint.UNREACHED] * 3]
    assert (found.par, found.playable, list(found.tints[0])) == (2, True, [Tint.ROUTE] * 5 + below)


def test_ice_that_is_only_slid_over_and_stairs_are_within_reach():
    assert (
        Tint.UNREACHED
        not in review(read(b"thing: = ice\n> p== \n".replace(b" \n", b".\n"))).tints[0]
    )
    assert Tint.UNREACHED not in review(read(b"thing: d down\n> pd\nfloor: 2\n....\n")).tints[0]


def test_a_draft_past_the_budget_is_not_searched():
    bench = Workbench(edits.resized(starters.empty(dungeon=True, solid=False), 64, 64))
    for brush in (*palette(dungeon=True)[0], *palette(dungeon=True)[2]):
        bench.step(Direction.EAST)
        bench.place(brush)
    assert "may have 1,024 cells" in review(bench.sketch).problems[-1].words
    with pytest.raises(MapError, match="1,024 cells"):
        trial(bench.sketch, bench.cursor)


def test_a_fill_leaves_blocks_things_and_the_start():
    sketch = read(b"thing: * gem\np.#*\n    \n>###\n")
    area = Area.between((1, 1), Position((4, 2)))
    assert edits.filled(sketch, area, Thing("", ThingKind.ICE)).floors[0].tiles[:2] == (
        "p=#*",
        "====",
    )


def test_a_copy_credits_its_author():
    map = replace(campaign.LEVELS[0].map, author="ada")
    text = write(starters.copy_of(map, "ada/crypt"))
    assert "author: after ada\n" in text and "note: Based on ada/crypt, by ada.\n" in text


def test_the_preview_of_a_part_is_the_view_in_the_whole():
    map = generate.maze(45, 45, 3)
    for cell, facing in zip([(1, 1), (30, 27), (45, 45), (24, 40)], COMPASS, strict=True):
        whole = Sight(replace(map, start=cell, facing=facing), View.FIRST_PERSON)
        part = sight_from(of_map(map), Position(cell), facing)
        assert flattened(view(part)) == flattened(view(whole))


def test_a_new_start_does_not_face_a_wall():
    bench = Workbench(read(b"floor: 1\n####\n#p #\n## #\n####\n"))
    bench.step(Direction.EAST)
    bench.place(End.START)
    assert (bench.sketch.start, bench.sketch.facing) == (Position((3, 2)), Direction.SOUTH)
