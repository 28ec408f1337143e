"""What each thing does, and what of a map makes its digest and its layout."""

import hashlib
import pickle
import zlib

import pytest
from hypothesis import given

from mazehall.maps import bundled, formats
from mazehall.maps.geometry import Position
from mazehall.maps.packing import pack, unpack
from mazehall.maps.step import THING_RULES, thing_for
from mazehall.maps.things import NOTHING, ThingColour, ThingKind
from tests.maps.furnished import CISTERN, MAPS, furnished, moved

WAY_OUT = "\n>"  # under the start


def test_every_kind_has_a_rule():
    assert THING_RULES.keys() == set(ThingKind)


@pytest.mark.parametrize(
    ("row", "keys", "x", "length", "effects"),
    [
        ("pA", "r", 1, 0, "stopped red lock"),
        ("pbA", "rr", 2, 0, "stopped red lock"),
        ("paAA", "rrr", 4, 1, "passed red lock"),
        ("pa ", "r", 2, 1, "took red key"),
        ("pa.", "rrl", 2, 1, ""),
        ("p=", "r", 1, 0, "stopped blue gate"),
        ("p_", "r", 2, 1, "passed blue gate"),
        ("p/=", "rr", 3, 1, "passed blue gate"),
        ("p/_", "rr", 2, 0, "stopped blue gate"),
        ("p/=", "rlrr", 2, 0, "stopped blue gate"),
        ("p/=", "rur", 3, 1, "passed blue gate"),  # a bump doesn't pull it again
        ("p~~ .", "r", 4, 3, "slid ice"),
        ("p~~#", "r", 3, 2, "slid ice"),
        ("p~~", "r", 3, 2, "slid ice"),
        ("p~#", "r", 2, 1, ""),
        ("p~A", "r", 2, 1, "stopped red lock"),
        ("p~~A", "r", 3, 2, "slid ice, stopped red lock"),
        ("p~~A", "rr", 3, 0, "stopped red lock"),
        ("p~a~", "r", 3, 2, "slid ice, took red key"),
        ("p~_~", "r", 3, 2, "slid ice, passed blue gate"),
        ("p~O#O~", "r", 5, 2, "slid ice, jumped portal"),
        ("pO#O .", "rrl", 2, 1, "jumped portal"),
        ("pOO", "rl", 3, 1, "jumped portal"),
        ("p?", "rlr", 2, 1, "read sign"),
    ],
)
def test_the_last_move(row, keys, x, length, effects):
    move = moved(furnished(row + WAY_OUT), keys)
    assert (move.position, move.length) == (((x, 1), 1), length)
    assert ", ".join(f"{it.verb} {it.thing.name}" for it in move.effects) == effects


def test_a_slide_minds_only_the_side_that_it_leaves_by():
    rink = "+---+---+---+---+---+\n| >   p   ~ > ~ < ~ |\n+---+---+---+---+---+"
    assert moved(furnished(rink), "r").position.cell == (4, 1)


@pytest.mark.parametrize(("keys", "floor"), [("r", 2), ("rrl", 3), ("rrlrl", 2)])
def test_the_thing_where_a_jump_arrives_acts_only_when_stepped_on_again(keys, floor):
    assert moved(furnished("pd.", "#o.", ">u."), keys).position == ((2, 1), floor)


def test_a_lever_flips_the_gates_of_every_floor():
    assert furnished("p/d", ">=u").par == 4


def test_what_is_taken_is_kept_and_gone():
    map = furnished("p**ta" + WAY_OUT)
    held = moved(map, "rrrrlll").held
    assert (held.gems, held.torch, held.keys) == (2, True, ThingColour.RED)
    assert [thing_for(map, at, held) for at in map.numbers] == [None] * 4
    one = moved(map, "r").held
    assert [bool(thing_for(map, Position((x, 1)), one)) for x in (2, 3)] == [False, True]
    assert thing_for(map, Position((2, 1)), NOTHING).kind is ThingKind.GEM


def variant(old, new):
    text = CISTERN.replace("thing: u up", "thing: u up\nthing: ? sign Hi").replace(
        "|   | A", "| ? | A"
    )
    assert old in text
    return formats.read(text.replace(old, new).encode()).map


@pytest.mark.parametrize(
    ("old", "new", "same_board"),
    [
        ("cave", "crypt", True),
        ("theme: cave", "view: above", True),
        ("sign Hi", "sign Ho", True),
        ("d down", "d pit", True),
        ("?", "!", True),
        ("theme: cave", "dark: yes", False),
        (" red", " blue", False),
        ("| ? |", "|   |", False),
        ("|   |   | u", "|       | u", False),
    ],
)
def test_looks_change_the_digest_but_not_the_board(old, new, same_board):
    before, after = variant("", ""), variant(old, new)
    assert before != after
    assert (before.layout == after.layout) == same_board


def test_which_portals_pair_is_part_of_the_layout():
    one, other = (
        furnished(row + WAY_OUT, headers="thing: Q portal\n") for row in ("pOOQQ", "pOQOQ")
    )
    assert one.layout != other.layout


def test_what_is_stored_of_a_map_with_things_never_changes():
    map = formats.read(CISTERN.encode()).map
    stored = hashlib.sha256(zlib.decompress(pack(map))).hexdigest()
    assert (map.digest[:16], map.layout[:16], stored[:16]) == (
        "f9afd57f48e93596",
        "69d64ae0cbc37438",
        "c2eefa235b6755f4",
    )


def test_what_is_stored_of_a_released_map_never_changes():
    map = formats.read(bundled.source("cellar").replace(b"theme:", b"note:")).map
    stored = hashlib.sha256(zlib.decompress(pack(map))).hexdigest()
    assert (map.digest[:16], map.layout[:16], stored[:16]) == (
        "0afeb4fee3fa4526",
        "daa9d52f005c8031",
        "0a50b800c131c955",
    )


@given(MAPS)
def test_a_map_survives_packing_and_pickling(map):
    for copy in (unpack(pack(map)), pickle.loads(pickle.dumps(map))):
        assert (copy, copy.par, copy.portals) == (map, map.par, map.portals)
        assert formats.write(copy) == formats.write(map)
