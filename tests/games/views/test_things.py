from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.engine.moves import Action, Pose, View
from mazehall.games.engine.snapshot import Actor
from mazehall.games.figure import Figure, Paint
from mazehall.games.frame import Size, flattened, is_narrow
from mazehall.games.looks import PLAYER
from mazehall.games.modes.solo import remark
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.theme import TEAL
from mazehall.games.views.classic.view import view
from mazehall.games.views.overhead.window import Overhead
from mazehall.games.views.things.table import EVERY_THING, THING_LOOKS, by_glyph, figure_of, look_of
from mazehall.games.views.wide.draw import draw
from mazehall.games.views.wide.glide import Camera, glide
from mazehall.games.views.wide.letters import letter
from mazehall.games.views.wide.shapes import stencil
from mazehall.games.views.wide.stage import Detail
from mazehall.games.views.words import describe
from mazehall.games.walk import Walk
from mazehall.maps import build
from mazehall.maps.geometry import Direction
from mazehall.maps.things import COLOURED, COLOURS, Thing, ThingKind
from mazehall.server.screens.controls import LETTERS
from mazehall.server.terminal import colours
from mazehall.server.terminal.glyphs import in_ascii
from mazehall.server.terminal.petscii_cells import COLOUR_SHIFT, row_cells
from tests.games.drawn import drawn, walked
from tests.games.scatter import WALKS, act
from tests.maps.furnished import MAPS, furnished

THINGS = [
    *(Thing("x", kind, colour) for kind in sorted(COLOURED) for colour in COLOURS),
    *(Thing("x", ThingKind.GATE, colour, open=True) for colour in COLOURS),
    *(Thing("x", kind) for kind in ThingKind if kind not in COLOURED),
]
EAST = Pose((1, 1), Direction.EAST)


def facing(thing, cells, row="       ", **fields):
    things = {(1 + cells, 1): thing} if thing else {}
    sight = Sight(replace(build.dungeon([row], (1, 1)), things=things, **fields), View.FIRST_PERSON)
    sight.follow(Actor(EAST))
    return sight


def picture(sight, camera=None, size=(59, 20)):
    """As at 80x24, in 256 colours."""
    pixels = draw(sight, camera or Camera(EAST), Size(*size), Detail.PATTERNED).pixels
    return colours.extended(pixels)


def from_above(sight, room=(77, 21)):
    return flattened(Overhead(sight, Size(*room)).layers(0, 0))


def test_every_kind_has_a_look_whose_glyph_needs_no_colour_on_any_terminal():
    assert set(THING_LOOKS) == set(ThingKind)
    looks = [look_of(thing) for thing in by_glyph(EVERY_THING).values()]
    assert len(looks) == len(THINGS) + 9  # the numbered portals
    assert all(is_narrow(look.glyph) for look in looks)
    plain = {in_ascii(look.glyph) for look in looks}
    assert len(plain) == len(looks)
    assert plain.isdisjoint("p#>*. @,")
    shapes = {row_cells(((it.glyph, it.style),))[0] % (1 << COLOUR_SHIFT) for it in looks}
    assert len(shapes) == len(looks)


@pytest.mark.parametrize("cells", [1, 2])
def test_no_two_things_are_alike_in_the_16x15_view_in_ascii(cells):
    views = {in_ascii("".join(flattened(view(facing(it, cells))))) for it in (*THINGS, None)}
    assert len(views) == len(THINGS) + 1


@pytest.mark.parametrize(("cells", "least"), [(0, 20), (1, 20), (3, 8)])
def test_things_differ_by_several_pixels_in_the_wide_view(cells, least):
    pictures = {thing: picture(facing(thing, cells)) for thing in (*THINGS, None)}
    for one, other in combinations(pictures, 2):
        assert (pictures[one] != pictures[other]).sum() >= least, (one, other)


@pytest.mark.parametrize("kind", [ThingKind.KEY, ThingKind.LEVER])
def test_the_colours_differ_in_outline_in_the_wide_view(kind):
    bare = picture(facing(None, 1))
    outlines = {(picture(facing(Thing("x", kind, it), 1)) != bare).tobytes() for it in COLOURS}
    assert len(outlines) == len(COLOURS)


@pytest.mark.parametrize("size", [(4, 2), (18, 16), (200, 8), (120, 45)])
def test_things_are_drawn_at_any_size_and_during_a_turn(size):
    turning, shape = glide(EAST, EAST._replace(facing=Direction.SOUTH))[0], (2 * size[1], size[0])
    for thing in THINGS[1::4] + THINGS[-8:]:
        assert picture(facing(thing, 1), turning, size).shape == shape
        assert picture(facing(thing, 0), None, size).shape == shape


def test_a_wall_or_the_dark_hides_a_thing():
    for thing in THINGS[::3]:
        for cells, hidden in ((2, {"row": " #     "}), (3, {"dark": True})):
            sight, bare = facing(thing, cells, **hidden), facing(None, cells, **hidden)
            assert (picture(sight) == picture(bare)).all()
            assert flattened(view(sight)) == flattened(view(bare))
            assert describe(sight) == describe(bare)
            assert from_above(sight) == from_above(bare)


def test_from_above_things_change_as_they_are_used():
    walk = Walk.solo(furnished("_pa/=A*>"), View.ABOVE)
    overhead = Overhead(walk.sight, Size(77, 21))
    assert flattened(overhead.layers(0, 0)) == ["▯pr!▥R◆>"]
    for _ in range(3):
        walk.act(Direction.EAST)
    assert flattened(overhead.layers(0, 0)) == ["▥  !pR◆>"]


def test_a_wide_cell_has_room_for_more():
    map = drawn("""
        thing: A lock red
        thing: ~ ice
        +---+---+---+---+
        | A   p   ~   > |
        +---+---+---+---+
    """)
    sight = walked(map, "", View.ABOVE).sight
    assert from_above(sight)[1] == "│[R]  p  ===  ★ │"
    assert from_above(sight, (12, 3))[1] == "│R p = ★│"


def test_neither_decoration_nor_an_initial_passes_for_a_thing():
    sight = walked(furnished('paRr@ÿ K"♣>'), "", View.ABOVE).sight
    sight.show([Figure(PLAYER, (7, 1), TEAL, "rita")])
    assert from_above(sight) == ['pr,,,,@K"♣>']


@given(MAPS, st.sampled_from(View), st.booleans(), WALKS, st.sampled_from([(3, 3), (77, 21)]))
def test_a_window_that_is_kept_shows_what_a_new_one_would(map, way, dark, moves, room):
    walk = Walk.solo(replace(map, dark=dark), way)
    kept = Overhead(walk.sight, Size(*room))
    for number in moves[:25]:
        act(walk, number)
        shown, fresh = flattened(kept.layers(0, 0)), Overhead(walk.sight, Size(*room))
        fresh._across.first, fresh._down.first = kept._across.first, kept._down.first
        assert shown == flattened(fresh.layers(0, 0))


def test_words_give_all_that_is_beside_the_player_and_the_nearest_of_each_sort():
    sight = walked(furnished("~~p~~a*.*=>\n..........."), "", View.ABOVE).sight
    assert describe(sight).split("west. ", 1)[1] == (
        "Ice is one cell west. Ice is one cell east. A red key is three cells east. "
        "A gem is four cells east. A shut blue gate is seven cells east. "
        "The goal is eight cells east."
    )
    within = describe(walked(furnished("p.A\n>a."), "r").sight)
    assert "A red lock is two steps ahead." in within
    assert "A red key is one step ahead and one step to your right." in within


@pytest.mark.parametrize(
    ("floors", "keys", "words"),
    [
        (["Apa>"], "r", "You take the red key."),
        (["Apa>"], "l", "A red lock stops you."),
        (["paA>"], "rr", "Your key opens the red lock."),
        (["paA>"], "rrlr", ""),
        (["paAA>"], "rrr", "Your key opens the red lock."),
        (["p_>"], "r", "You stand in the open blue gate."),
        (["p#\n>."], "r", "A wall stops you."),
        (["+---+---+---+\n|   > p   > |\n+---+---+---+"], "l",
         "That passage only goes the other way."),
        (["p/_\n>.."], "r", "You pull the blue lever: every blue gate flips."),
        (["p/_\n>.."], "rr", "A shut blue gate stops you."),
        (["p~~*>"], "r", "You slide 3 cells. You take a gem."),
        (["pO#.\n###O\n###>"], "r",
         "You jump through the portal. Its other end is 1 south and 2 east."),
        (["pO.", ">.O"], "r", "You jump through the portal. Its other end is on floor 2."),
        (["po", ">."], "r", "You fall down a pit, to floor 2."),
        (["p?>"], "r", "The sign says: Mind the Gap"),
        (["+---+---+---+---+\n| p   ~ H     > |\n+---+---+---+---+"], "r",
         "A hidden passage! You slide 2 cells."),
    ],
)  # fmt: skip
def test_a_player_is_told_what_things_did(floors, keys, words):
    walk = walked(furnished(*floors), keys[:-1], View.ABOVE)
    assert remark(walk.act(LETTERS.moves[View.ABOVE][keys[-1]]), walk.sight) == words


def test_in_first_person_a_one_way_passage_is_a_wall_until_its_other_side_is_seen():
    for row, keys, words in (
        ("|   > p   > |", "", "A wall stops you."),
        ("| p >     > |", "f", "That passage only goes the other way."),
    ):
        map = drawn(f"facing: east\n+---+---+---+\n{row}\n+---+---+---+")
        walk = walked(map, keys)
        assert remark(walk.act(Action.BACKWARD), walk.sight) == words


def test_a_gem_a_key_or_a_lever_redraws_only_the_cells_that_it_changes(monkeypatch):
    walk = Walk.solo(furnished("\n".join(["p*a/A=>", *["*******"] * 9])), View.ABOVE)
    (overhead := Overhead(walk.sight, Size(77, 21))).layers(0, 0)
    asked, thing = [], walk.sight.known.thing
    monkeypatch.setattr(walk.sight.known, "thing", lambda cell: asked.append(cell) or thing(cell))
    for _ in range(3):
        walk.act(Direction.EAST)
        top, *_ = flattened(overhead.layers(0, 0))
    assert (top, asked) == ("   pR▯>", [(2, 1), (3, 1), (5, 1), (6, 1)])


def test_from_above_a_shut_gate_is_a_block_and_an_open_one_is_not():
    for gate in by_glyph(it for it in EVERY_THING if it.kind is ThingKind.GATE).values():
        assert look_of(gate).style.reverse == gate.shut


@pytest.mark.parametrize("pair", range(1, 10))
def test_a_portals_number_stands_whole_on_white(pair):
    portal = SeenThing(ThingKind.PORTAL, pair=pair)
    paints, dots = stencil(figure_of(portal), 28, str(pair)), letter(str(pair), 2)
    middle = paints[9:19, paints.shape[1] // 2 - 5 :][:, :10]
    assert (middle == np.where(dots, Paint.BLACK, Paint.WHITE)).all()


def test_a_sign_hides_little_of_what_stands_behind_it():
    key, sign = Thing("k", ThingKind.KEY, COLOURS[0]), Thing("s", ThingKind.SIGN)
    both = replace(build.dungeon(["       "], (1, 1)), things={(2, 1): sign, (3, 1): key})
    (sight := Sight(both, View.FIRST_PERSON)).follow(Actor(EAST))
    alone = picture(facing(key, 2))
    of_the_key = alone != picture(facing(None, 2))
    assert (picture(sight) == alone)[of_the_key].mean() > 0.8


@pytest.mark.parametrize("theme", ["hedge", "ice", "sandstone"])
def test_a_floor_under_another_has_no_sky(theme):
    def overhead(theme, *floors):
        sight = Sight(furnished(*floors, headers=f"theme: {theme}\n"), View.FIRST_PERSON)
        return picture(sight)[:4, 25:35]

    hall = ".....\n.....\n.....\n..p.>"
    assert (overhead(theme, ".", hall) == overhead("stone", hall)).all()
    assert (overhead(theme, hall, ".") != overhead("stone", hall)).any()
