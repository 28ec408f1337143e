"""All can be told apart in every view, with no colour, in ASCII and on a Commodore."""

from itertools import combinations, product

import pytest

from mazehall.games.frame import Style
from mazehall.games.modes.descent import looks
from mazehall.games.modes.descent.bestiary import Intent, Species
from mazehall.games.modes.descent.state import PackItem
from mazehall.games.views.overhead.tiles import PLAYER
from mazehall.games.views.overhead.window import ARROWS
from mazehall.games.views.things.table import EVERY_THING, look_of
from mazehall.games.views.wide.shapes import stencil
from mazehall.server.terminal.glyphs import in_ascii
from mazehall.server.terminal.petscii_cells import row_cells

STILL = [*looks.ITEM_LOOKS.values(), looks.MARK_LOOK, looks.CLUE_LOOK, looks.GRAVE_LOOK]
MONSTERS = [looks.monster_look(*pair) for pair in product(Species, Intent)]
TWO_CELLS_OFF = 14  # pixels of a monster's height, at 80x24


def on_commodore(text):
    return row_cells(((text, Style()),))


def unlike(one, other):
    """The share of two outlines that is in only one of them."""
    a, b = ({*_pixels(stencil(look, TWO_CELLS_OFF))} for look in (one, other))
    return len(a ^ b) / len(a | b)


def _pixels(paints):
    return ((x - paints.shape[1] // 2, y) for y, x in zip(*paints.nonzero(), strict=True))


def test_all_has_words():
    assert (set(looks.MONSTERS), set(looks.ITEMS)) == (set(Species), set(PackItem))


@pytest.mark.parametrize("shown", [str, in_ascii, on_commodore])
def test_each_has_a_glyph_of_its_own(shown):
    owners = {shown(look_of(thing).glyph): "a thing" for thing in EVERY_THING}
    owners |= {shown(glyph): "the player" for glyph in PLAYER + ARROWS}
    for look in (*STILL, *MONSTERS):
        owner = look.name.split()[0]
        assert owners.setdefault(shown(look.glyph), owner) == owner


def test_every_stroke_of_a_sprite_has_a_stand_in():
    rows = (row for look in (*STILL, *MONSTERS) for sprite in look.sprites for row in sprite)
    for stroke in set("".join(rows)):
        assert in_ascii(stroke) != "?"
        assert on_commodore(stroke) != on_commodore("?")


@pytest.mark.parametrize("depth", [1, 2])
def test_no_two_small_sprites_are_alike_in_ascii(depth):
    sprites = [in_ascii("\n".join(look.sprites[depth])) for look in (*STILL, *MONSTERS)]
    assert len(set(sprites)) == len(sprites)


@pytest.mark.parametrize("species", Species)
def test_an_intention_shows_without_colour(species):
    poses = [looks.monster_look(species, it) for it in Intent if it is not Intent.RESTING]
    assert len({(look.glyph, look.solid) for look in poses}) == len(poses)
    assert all(unlike(*pair) > 0.1 for pair in combinations(poses, 2))


def test_each_monster_has_an_outline_and_a_colour_of_its_own():
    alert = [looks.monster_look(species, Intent.ALERT) for species in Species]
    assert min(unlike(*pair) for pair in combinations(alert, 2)) > 0.2
    assert len({entry.ink.basic for entry in looks.MONSTERS.values()}) == len(Species)
