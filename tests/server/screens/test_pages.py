"""Pages of text, and the cards that they stand in."""

import pytest

from mazehall.games import theme
from mazehall.games.frame import Block, text_of
from tests.server.screens.tour import choose, frame_of, reach
from tests.visitors import Visitor


def style_of_term(visitor, meaning):
    rows = (row for _, _, art in frame_of(visitor) if isinstance(art, Block) for row in art.rows)
    row = next(row for row in rows if meaning in text_of(row))
    return next(style for text, style in row if text.strip())


@pytest.mark.parametrize(
    ("keys", "key", "glyph"),
    [
        ("/dungeon random --things --seed 4\r?", "Race a ghost", "A green key"),
        ("/edit vault\r\r?", "Erase. Space", "A trap"),
    ],
)
async def test_a_key_does_not_take_the_colour_of_a_glyph_with_its_letter(hall, keys, key, glyph):
    visitor = await Visitor(hall, key="ada").see("Quit")
    visitor.resize(120, 55)
    visitor.press(keys)
    await visitor.see(key, glyph)
    assert style_of_term(visitor, key) == theme.ACCENT != style_of_term(visitor, glyph)


async def test_a_card_grows_to_hold_the_lines_that_wrap(hall):
    visitor = await reach(hall, "steiner")
    visitor.resize(120, 40)
    visitor.press("?")
    await visitor.see("Start again", "add levels to go deeper")
    assert "more ↓" not in visitor.text


async def test_hints_and_prompts_stand_right_under_a_card(hall):
    def under_the_card():
        lines = visitor.text.splitlines()
        foot = next(number for number, line in enumerate(lines) if "╰" in line)
        return lines[foot + 1][lines[foot].index("╰") :].strip()

    visitor = await Visitor(hall, size=(200, 55)).see("Quit")
    await choose(visitor, "Lobbies")
    await visitor.see("Join by name")
    assert under_the_card() == "↑↓ choose  Enter select  / command  q back"
    visitor.press("/", "who")
    await visitor.see("/who")
    assert under_the_card() == "/who"
