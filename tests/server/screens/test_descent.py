import re
from datetime import timedelta

import pytest

from mazehall.games.engine.moves import View
from mazehall.games.frame import Size
from mazehall.games.modes.descent.bestiary import Species
from mazehall.games.modes.descent.state import PackItem
from mazehall.games.views.palettes import PALETTES
from mazehall.maps.geometry import Edge, beside
from mazehall.server.screens.descent import hud
from mazehall.server.services import days
from mazehall.server.services.descent import crawl as crawl_module
from mazehall.server.services.descent import keeper
from mazehall.server.store import saved_descents
from mazehall.server.terminal.profile import DisplayMode, Profile
from tests.engines import Redis
from tests.server.screens.test_every_screen import overflowing
from tests.server.screens.tour import choose, frame_of
from tests.visitors import Visitor, data_of, locked, run, written

LINES = Profile(mode=DisplayMode.LINE)


async def descending(hall, options="", key="ada", **more):
    return await Visitor(hall, f"descent {options}", user=key or "", key=key, **more).see("health")


def crawl_of(visitor):
    return visitor.session.game.crawl


def turns(visitor):
    return crawl_of(visitor).run.sight.hero.turns


def wait_for_death(visitor):
    crawl = crawl_of(visitor)
    while not crawl.run.over:
        visitor.session.game.key(".")
    return crawl


async def given_up(visitor):
    visitor.press(".", "x", "y")
    return await visitor.see("Descend again")


async def refusal(hall, command, **who):
    visitor = await Visitor(hall, command, **who).ended()
    assert visitor.status
    return visitor.output


async def test_both_views_play_one_run_and_the_digits_are_the_packs(hall):
    ada = await descending(hall, "--seed 3")
    sight, scene = crawl_of(ada).run.sight, crawl_of(ada).game.rules.scene
    scene.pack, scene.light, pose = (None, PackItem.OIL, None, None), 50, sight.pose
    ada.press(".")
    await ada.see("2 oil", "light 49")
    ada.press("v", "2", "4")
    await ada.see("l r u d", " p ", "2 -")
    assert (sight.view, sight.pose, sight.hero.turns) == (View.ABOVE, pose, 2)
    assert sight.hero.light > 50
    ada.command("settings keys wasd")
    await ada.see("w a s d")


async def test_the_smallest_window_tells_of_every_monster_around(hall):
    ada = await descending(hall, "--seed 3", size=(40, 20))
    sight, screen = crawl_of(ada).run.sight, ada.session.game
    cell = sight.pose.cell
    around = Species.WEASEL, Species.JACKAL, Species.CRAB, Species.STOMPER
    some = crawl_of(ada).game.snapshot().state.monsters[0]
    sight.monsters = tuple(
        some._replace(species=species, cell=beside(cell, side), marks=(cell,))
        for side, species in enumerate(around)
    )
    for _ in View:
        screen.key("v")
        ada.session.refresh()
        await ada.see(*(species.capitalize() for species in around), "health 7")
        assert not overflowing(ada)
    ada.press("?")
    await ada.see("Near you", "Weasel 1")


async def test_a_typed_line_stops_at_danger(hall):
    mud = await Visitor(hall, "descent --seed 3", profile=LINES).hear("Health 7 of 7.")
    mud.press("2\r", "wait\r")
    await mud.hear("Floor 1 of 8.")
    assert turns(mud) == 1
    mud.press("." * 250 + "\r")
    await mud.hear("You stop after")
    assert crawl_of(mud).run.sight.hero.health == 7


async def test_a_pipe_plays_unranked_and_opens_nothing_saved(hall):
    ada = await descending(hall)
    done = await run(hall, "descent --seed 3", b"r.?q", key="ada")
    assert done.output.isascii() and "\x1b" not in done.output
    assert (done.output.count("facing"), done.output.count("[Q]uit?")) == (3, 4)
    assert done.output == (await run(hall, "descent --seed 3", b"r.?")).output
    assert re.search(
        r"on floor 1\. Score \d+\.\n$", (await run(hall, "descent", b"." * 400)).output
    )
    assert (await run(hall, "descent --daily", key="ada")).status == 2
    assert (await run(hall, f"descent --seed {2**64 + 1}")).status == 2
    assert not turns(ada) and await data_of(hall, "scores descent") == []


async def test_a_death_is_ranked_replayed_and_leaves_a_line_and_a_grave(hall):
    ada = await descending(hall)
    seed = crawl_of(ada).game.setup.seed
    assert crawl_of(ada).seed is None
    fate = wait_for_death(ada).ending.fate
    await ada.see("R I P", "1st of 1", "Replay 1")
    ada.press("q")
    assert f"{fate}, score" in ada.output and f"descent --seed {seed}\n" in ada.output
    (row,) = await data_of(hall, "scores descent")
    assert (row["name"], row["fate"], row["run_id"]) == ("ada", fate, 1)
    assert fate.split()[-4] in (await run(hall, "replay 1 --cast")).output
    bob = await descending(hall, f"--seed {seed}", key="bob")
    assert [grave.name for grave in crawl_of(bob).run.sight.graves] == ["ada"]
    await run(hall, "purge ada", admin=True)
    assert await data_of(hall, "scores descent") == []
    assert not crawl_of(await descending(hall, f"--seed {seed}", key="eve")).graves


async def test_a_score_is_on_home_and_a_watcher_knows_what_the_runner_does(hall):
    ada = await descending(hall)
    bob = await Visitor(hall, "watch ada").see("watching ada", "health")
    sight, watched = crawl_of(ada).run.sight, bob.session.game._watcher.spectator
    bob.press("a")
    assert watched.sight.lamplit == sight.lamplit and not watched.sight.lit
    crawl_of(ada).game.rules.scene.slain = 3
    await given_up(ada)
    await bob.see("Gave up on floor 1", "score")
    await Visitor(hall).see("Records", "ada  The Descent")


@pytest.mark.parametrize("leave", [Visitor.drop, lambda visitor: visitor.press("q")])
async def test_leaving_takes_no_turn_back(hall, leave):
    ada = await descending(hall)
    ada.press(".", "v", ".")
    before = crawl_of(ada).game.checksum()
    leave(ada)
    home = await Visitor(hall, key="ada").see("Resume descent")
    await choose(home, "Resume descent")
    await home.see("goes on", "l r u d")
    assert crawl_of(home).game.checksum() == before


async def test_ctrl_c_on_the_killing_blow_saves_no_life(hall):
    ada = await descending(hall)
    with locked(hall):
        wait_for_death(ada)
        ada.press("ctrl-c")
    assert not turns(await descending(hall))
    assert len(await data_of(hall, "scores descent")) == 1


async def test_a_guest_comes_back_by_code_and_takes_it_from_the_older_connection(hall):
    guest = await descending(hall, key=None)
    guest.press(".")
    code = re.search(r"resume (\w{8})", guest.text)[1]
    again = await Visitor(hall, f"resume {code.lower()}").see("goes on", f"resume {code}")
    await guest.see(keeper.MOVED)
    assert turns(again) == 1
    assert not turns(await descending(hall, key=None))


async def test_another_node_waits_until_every_turn_is_stored(open_hall, monkeypatch):
    monkeypatch.setattr(keeper, "PATIENCE", 0.1)
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in range(2)]
        ada = await descending(one)
        await one.tasks.finish(10)
        with locked(one):
            ada.press(".", ".")
            assert keeper.UNSAVED in await refusal(other, "descent", key="ada")
        await written(one)
        assert turns(await descending(other)) == 2


async def test_an_ousted_holder_can_neither_save_nor_see_the_seed(hall):
    ada = await descending(hall)
    saved = crawl_of(ada).saved
    assert hall.store.call(saved_descents.take, saved, "elsewhere")
    ada.press(".", "x", "y")
    await ada.see("This was not saved")
    await written(hall)
    assert "--seed" not in ada.output and await data_of(hall, "scores descent") == []
    assert hall.store.call(saved_descents.load, saved.token).recording == saved.recording


async def test_a_run_ends_before_it_outgrows_its_recording(hall, monkeypatch):
    monkeypatch.setattr(crawl_module, "MAX_ACTIONS", 3)
    ada = await descending(hall)
    ada.press("l", "l", "l")
    await ada.see("Gave up on floor 1")


async def test_todays_is_secret_from_all_who_could_still_be_ranked(hall):
    ada, bob = [await descending(hall, "--daily", key=key) for key in ("ada", "bob")]
    today = crawl_of(ada).game.map
    assert crawl_of(bob).game.map == today and crawl_of(ada).game.setup.seed > 2**64
    assert crawl_of(await descending(hall, "--daily", key=None)).game.map != today
    for who in ({"key": "bob"}, {"key": "eve"}, {}):
        assert "secret" in await refusal(hall, "watch ada", **who)
    cause = wait_for_death(ada).ending.fate
    await ada.see("1st of 1")
    line = ada.session.player.descent_line
    assert "Reached floor 1" in line and cause not in line and "--seed" not in line
    for who in ({"key": "bob"}, {"key": "eve"}, {}):
        assert "secret" in await refusal(hall, "replay 1", **who)
        assert b"secret" in (await run(hall, "replay 1 --cast", **who)).errors
        assert (await run(hall, "results 1", **who)).status == 1
    (row,) = await data_of(hall, "scores descent --daily")
    assert row["fate"] == "Reached floor 1" and await data_of(hall, "scores descent") == []
    assert not crawl_of(await descending(hall, key="eve")).graves
    await given_up(bob)
    assert (await run(hall, "replay 1 --cast", key="bob")).status == 0
    again = await descending(hall, "--daily")
    assert crawl_of(again).game.map == today
    await (await given_up(again)).see("Unranked")


async def test_a_days_descent_is_open_to_all_once_it_is_over(hall, monkeypatch):
    day = days.today()
    await given_up(await descending(hall, "--daily"))
    monkeypatch.setattr(days, "today", lambda: day + timedelta(1))
    assert (await run(hall, "replay 1 --cast")).status == 0
    assert len(await data_of(hall, f"scores descent-{day}")) == 1
    assert crawl_of(await descending(hall, "--daily")).saved.is_daily_try


async def test_home_has_room_for_a_waiting_run_of_each_sort(hall):
    for options in ("", "--seed 3", "--daily"):
        (await descending(hall, options)).drop()
    home = await Visitor(hall, key="ada", size=(40, 20)).see("daily, on", "unranked, on", "q quit")
    assert not overflowing(home) and home.text.count("Resume descent") == 3


async def test_nothing_that_offers_an_old_days_floors_spends_the_new_days_try(hall, monkeypatch):
    ada = await given_up(await descending(hall, "--daily"))
    await ada.see("Same floors")
    again = await descending(hall, "--daily")
    again.press("q")
    assert "'descent --resume' goes on" in (await again.ended()).output
    tomorrow = days.today() + timedelta(1)
    monkeypatch.setattr(days, "today", lambda: tomorrow)
    late = await given_up(await descending(hall, "--resume"))
    assert "Same floors" not in late.text


async def test_the_header_shows_a_seed_whole_or_not_at_all(hall):
    assert "seed 31\n" in re.sub(" +\n", "\n", (await descending(hall, "--seed 31")).text)
    header = (await descending(hall, f"--seed {2**63}")).text.splitlines()[0]
    assert "unranked" in header and "seed" not in header


async def test_your_own_scores_have_your_best_descent(hall):
    assert (await data_of(hall, "scores", key="ada", user="ada"))["descent"] is None
    ada = await descending(hall)
    crawl_of(ada).game.rules.scene.slain = 3
    await given_up(ada)
    score = crawl_of(ada).ending.score
    assert score and (await data_of(hall, "scores", key="ada"))["descent"]["score"] == score
    told = (await run(hall, "scores", key="ada")).output
    assert f"Best descent: score {score}, 1st, replay 1." in told
    assert "descent" not in (await run(hall, "scores", key="bob")).output


async def test_the_board_tells_the_way_to_that_of_a_map_of_its_name(hall):
    assert "--above" not in (await run(hall, "scores descent")).output
    assert not (await run(hall, "upload descent", b"#####\n#S G#\n#####\n", admin=True)).status
    assert "add --above or --first-person" in (await run(hall, "scores descent")).output
    assert "descent, par" in (await run(hall, "scores descent --above")).output
    assert "No round" in (await run(hall, "scores descent --rounds")).output


async def test_a_long_message_makes_the_view_smaller_and_covers_none_of_it(hall):
    ada = await descending(hall, "--seed 3", size=(40, 20))
    screen, told = ada.session.game, ["The weasel bites you for 1."] * 7
    screen.key("v")
    layout, _ = hud.show(Size(40, 20), screen._viewport, crawl_of(ada).run.sight, told)
    screen._told = told
    ada.session.refresh()
    await ada.see("bites", "health 7")
    lines = ada.text.splitlines()
    under = layout.overhead.y + layout.overhead.rows
    assert " ".join(lines[under:]).count("bites") == 7 and "p" in "".join(lines[1:under])


async def test_the_route_has_the_colours_of_its_floor(hall):
    ada = await given_up(await descending(hall, "--seed 3"))
    rows = (row for _, _, art in frame_of(ada) for row in art.rows)
    assert {style.fg for row in rows for text, style in row if "┌" in text} == {
        PALETTES["hedge"].line
    }


async def test_word_of_a_wall_goes_when_the_player_turns_away(hall):
    ada = await descending(hall, "--seed 3")
    sight = crawl_of(ada).run.sight
    while sight.edge(sight.pose.facing) is not Edge.WALL:
        ada.press("r")
    ada.press("f")
    await ada.see("A wall stops you.")
    ada.press("r")
    await ada.until(lambda: "A wall stops you." not in ada.text)
