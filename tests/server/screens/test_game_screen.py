"""Which view a game gets, and what stands around it."""

import re
from itertools import count

import pytest

from mazehall.games.picture import StripPicture
from mazehall.games.views.classic.view import PROMPT
from mazehall.games.views.wide import draw
from mazehall.games.views.wide.stage import Detail
from mazehall.server.screens import viewport
from mazehall.server.screens.screen import LinkSpeed
from mazehall.server.services.solo_play import SoloPlay
from mazehall.server.session.session import Session
from mazehall.server.terminal.ansi import CLEAR
from mazehall.server.terminal.profile import PLAIN_TEXT, Colours, Glyphs, Profile
from tests.routes import solution
from tests.server.screens.tour import FIRST_STEPS, pictures
from tests.visitors import Visitor, run, written


async def is_wide(hall, command, **who):
    return bool(pictures(await Visitor(hall, command, **who).see("q back")))


class TestView:
    async def test_auto_is_wide_but_for_the_original_command(self, hall):
        assert await is_wide(hall, "play") and await is_wide(hall, "daily")
        assert not await is_wide(hall, "maze")

    @pytest.mark.parametrize("profile", [Profile(colours=Colours.BASIC), Profile(Glyphs.ASCII)])
    async def test_auto_needs_unicode_and_256_colours(self, hall, profile):
        assert not await is_wide(hall, "play", profile=profile)

    @pytest.mark.parametrize("view", ["classic", "wide"])
    async def test_a_stored_choice_holds_everywhere(self, hall, view):
        await run(hall, f"settings view {view}", key="ada")
        for command in ("play", "maze", "daily"):
            assert await is_wide(hall, command, key="ada") == (view == "wide")

    async def test_v_switches_for_the_visit(self, hall):
        ada = await Visitor(hall, "maze keep", key="ada").see("compass")
        ada.press("v")
        ada.command("maze")
        await ada.see("first-steps")
        assert pictures(ada)
        ada.press("v")
        ada.command("play keep")
        await ada.see("par 83")
        assert pictures(ada)
        ada.press("v", "ctrl-c")
        await hall.tasks.finish(10)
        assert await is_wide(hall, "play", key="ada")

    @pytest.mark.parametrize("command", ["maze", "play"])
    async def test_a_game_resumes_on_its_own_screen(self, hall, command):
        (await Visitor(hall, command, key="ada").see("steps 0")).drop()
        await written(hall)
        assert await is_wide(hall, "resume", key="ada") == (command == "play")

    async def test_play_shows_a_dungeon_from_above_with_no_prompt(self, hall):
        visitor = await Visitor(hall, "play cellar").see("#  p ", "Walk to the >.")
        assert "How do you want to move?" not in visitor.text

    async def test_the_picture_is_not_cleared_for_a_move_and_has_a_largest_size(self, hall):
        visitor = await Visitor(hall, "play keep", size=(300, 100)).see("steps 0")
        start = len(visitor.raw)
        visitor.press("fm")
        await visitor.see("Steps 1")
        assert visitor.raw[start:].count(CLEAR) == 1  # for the automap's going
        assert [(one.width, one.height) for one in pictures(visitor)] == [draw.MAX_SIZE]

    async def test_the_text_keeps_up_with_a_held_key(self, hall):
        visitor = await Visitor(hall, "play keep").see("steps 0")
        for key in "frlf":  # with no pause in which a glide could end
            visitor.press(key)
        assert "steps 2" in visitor.text

    async def test_the_text_follows_a_move_that_was_drawn_late(self, hall, monkeypatch):
        monkeypatch.setattr(SoloPlay, "clock_runs", False)  # or its next tick would draw
        monkeypatch.setattr(viewport, "monotonic", count().__next__)
        visitor = await Visitor(hall, "play keep").see("steps 0")
        visitor.press("f")
        await visitor.see("steps 1")

    async def test_a_notice_covers_only_the_top_of_the_picture(self, hall):
        visitor = await Visitor(hall, "play keep").see("steps 0")
        visitor.command("name zed")
        await visitor.see("You are zed", "▀")

    @pytest.mark.parametrize(
        ("speed", "glides", "detail"),
        [
            (LinkSpeed.QUICK, True, Detail.PATTERNED),
            (LinkSpeed.SLOW, False, Detail.PATTERNED),
            (LinkSpeed.CRAWLING, False, Detail.PLAIN),
        ],
    )
    async def test_a_slow_link_loses_the_glide_and_then_detail(
        self, hall, monkeypatch, speed, glides, detail
    ):
        drawn, real = [], draw.draw
        monkeypatch.setattr(Session, "link_speed", speed)
        monkeypatch.setattr(draw, "draw", lambda *how: drawn.append(how) or real(*how))
        visitor = await Visitor(hall, "play keep").see("steps 0")
        visitor.press("f")
        await visitor.until(lambda: drawn[-1][1] == (((9, 14), 0), (0, 0)))
        assert any(camera.stance.advance for _, camera, _, _ in drawn) == glides
        assert {how[-1] for how in drawn} == {detail}
        # On a slow link bytes matter most, so cells are compared.
        assert [isinstance(one, StripPicture) for one in pictures(visitor)] == [glides]

    async def test_the_automap_has_all_that_was_seen_after_resuming_too(self, hall):
        def automap(visitor):
            """Where its dots are."""
            cells = "".join(line[59:] for line in visitor.lines[1:16])
            return {place for place, cell in enumerate(cells) if cell == "·"}

        ada = await Visitor(hall, "play open-house", key="ada").see("steps 0")
        for key in "rfrf":
            ada.press(key)
            await ada.until(lambda: not ada.session.focus.screen._viewport._glide)
        before = automap(ada)
        ada.drop()
        again = await Visitor(hall, "resume", key="ada").see("facing")
        assert len(before) > 3
        await again.until(lambda: automap(again) >= before)


class TestClock:
    @pytest.mark.parametrize("command", ["maze", "play", "dungeon"])
    async def test_it_starts_with_the_first_move_and_ticks_with_no_clear(self, hall, command):
        visitor = await Visitor(hall, command).see("0:00")
        assert re.search("Find the star|Walk to the", visitor.text)
        visitor.press("r")
        start = len(visitor.raw)
        await visitor.see("0:01")
        assert CLEAR not in visitor.raw[start:]

    async def test_a_map_with_no_goal_has_none(self, hall):
        assert "0:00" not in (await Visitor(hall, "dungeon ruins").see("No goal here")).text

    async def test_the_gap_to_a_ghost_shows_on_the_way_and_in_the_result(self, hall):
        route = solution(FIRST_STEPS)
        first = await Visitor(hall, "play", key="ada", user="ada").see("steps 0")
        first.press(route)
        await first.see("Saved as replay")
        second = await Visitor(hall, "play --ghost record").see("steps 0")
        second.press("lr", route[:-1])
        await second.see("0.20 s behind")
        second.press(route[-1])
        await second.see("Against the ghost of ada: 0.20 s behind.")


class TestKeys:
    @pytest.mark.parametrize(("keys", "letters"), [("wasd", "wdsa"), ("vi", "kljh")])
    async def test_the_chosen_letters_move_and_are_hinted(self, hall, keys, letters):
        up, right, down, left = letters
        await run(hall, f"settings keys {keys}", key="ada")
        ada = await Visitor(hall, "maze keep", key="ada").see(f"[{up.upper()}] forward")
        assert PROMPT not in ada.text and "f b l r" not in ada.text
        ada.press("f", up, "up", down, right, right, left)
        await ada.see("steps 3", "facing east", "(9,14)")
        ada.command("dungeon cellar")
        await ada.see("How do you want to move?")
        ada.press(right, right, left, down, up, up)
        await ada.see("Steps 6", "(5,2)")

    async def test_pipes_keep_the_letters(self, hall):
        await run(hall, "settings keys wasd", key="ada")
        piped = await run(hall, "maze keep", b"wf", key="ada")
        assert piped.output.count(PROMPT) == 2 and "(9,14) facing north" in piped.output

    async def test_line_mode_has_the_original_prompt_and_takes_words(self, hall):
        mud = await Visitor(hall, "play keep", profile=PLAIN_TEXT).hear(PROMPT)
        mud.press("/settings keys vi\r", "forward\r", "kl\r")
        await mud.hear("(9,13) east")
