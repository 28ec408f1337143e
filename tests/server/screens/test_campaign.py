import pytest

from mazehall.maps import formats
from mazehall.maps.campaign import BY_NAME, LEVELS
from mazehall.server.runtime.errors import StoreError
from mazehall.server.screens.solo import finish as finish_screen
from mazehall.server.store import quota
from mazehall.server.terminal.profile import DisplayMode, Profile
from tests.engines import Redis
from tests.levels import gem_route, keys, par_route, route_into_trap
from tests.server.screens.tour import choose
from tests.visitors import Visitor, data_of, run, written

FIRST, SECOND, LAST = LEVELS[0], LEVELS[1], LEVELS[-1]
REACHED = "You reached the goal!"


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(finish_screen, "SETTLING", 0)


def at_par(level, from_above=None):
    return keys(level.map, par_route(level.map), from_above)


def with_gems(level):
    return keys(level.map, gem_route(level.map))


async def finish(hall, command, moves, **who):
    visitor = await Visitor(hall, command, **who).see("teps 0")
    visitor.press(moves)
    return await visitor.see(REACHED)


async def stars_of(hall, key):
    return {
        one["name"]: one["stars"]
        for one in await data_of(hall, "campaign", key=key)
        if one["stars"]
    }


async def test_a_newcomers_enter_is_the_first_level_and_a_guest_keeps_stars_for_the_visit(hall):
    guest = await Visitor(hall).see("› Campaign")
    guest.press("enter", at_par(FIRST))
    await guest.see("★·★ This run: finish, par (14 steps).", "Still to get: all 3 gems.", "SSH key")
    guest.press("x", with_gems(FIRST))
    await guest.see("This run: finish, all 3 gems. From earlier runs: par (14 steps).")
    await guest.see("★★★", "You have all three stars.", "› Next: The Porter's")
    guest.press("enter")
    await guest.see("level 2 · The Porter's Lodge", "teps 0")
    guest.press("q")
    await guest.see("3 of 72 stars", "Quit")
    guest.press("enter")
    await guest.see("1 The Doorstep", "★★★ 0:0", "14 steps", "›  2 The Porter's Lodge")
    await Visitor(hall, "campaign").see("level 1 ·")


async def test_a_keys_stars_come_from_different_runs_on_any_node(open_hall):
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in range(2)]
        ada = await finish(one, "campaign", at_par(FIRST), key="ada")
        assert "SSH key" not in ada.text
        ada = await finish(other, f"dungeon {FIRST.name}", with_gems(FIRST), key="ada")
        assert "★★★" in ada.text
        assert await stars_of(one, "ada") == {FIRST.name: 3}
        assert await stars_of(one, "bob") == {}
        await Visitor(one, "campaign", key="ada").see("level 2 ·")


async def test_a_drop_at_the_last_move_loses_no_star_and_a_resumed_game_earns_them(hall):
    ada = await Visitor(hall, "campaign", key="ada").see("teps 0")
    ada.press(at_par(FIRST)[:-1])
    await ada.see("teps 13")
    ada.drop()
    ada = await Visitor(hall, "resume", key="ada").see("teps 13")
    ada.press(at_par(FIRST)[-1])
    await ada.until(lambda: ada.session.player.stars)
    ada.drop()
    await written(hall)
    assert await stars_of(hall, "ada") == {FIRST.name: 2}


@pytest.mark.parametrize("colour", ["red", "gold"])
async def test_a_key_taken_too_soon_is_announced_at_once(hall, colour):
    level = BY_NAME["level.grave-goods"]
    *safe, fatal = keys(level.map, route_into_trap(level.map, colour))
    guest = await Visitor(hall, f"play {level.name}").see("Steps 0")
    await guest.until(lambda: not guest.session.game.play.needs_traps)
    guest.press(*safe)
    await guest.see(f"Steps {len(safe)},")
    assert "trapped" not in guest.text
    guest.press(fatal)
    await guest.see(f"{colour} key", "You are trapped! x restarts.")


@pytest.mark.parametrize("number", [8, 9, 10, 19, 24])
async def test_at_80x24_the_legend_and_the_finishs_map_are_whole(hall, number):
    level = LEVELS[number - 1]
    guest = await Visitor(hall, f"play {level.name}").see("teps 0")
    assert "more in the help" not in guest.text
    if level.stem == "assembly-line":
        await guest.see("p you  ★ goal  → one way", "▤ shut  ▭ open gold gate")
    guest.press(at_par(level))
    await guest.see(REACHED, "Still to get", "Back")
    lines = guest.text.splitlines()
    top, left = next((y, line.index("┌")) for y, line in enumerate(lines) if "┌" in line)
    assert lines[top + 2 * level.map.height][left] == "└"
    if level.stem == "cold-feet":
        assert "=•=" in guest.text


async def test_the_other_view_has_a_board_but_no_stars(hall):
    ada = await finish(hall, f"dungeon {SECOND.name}", at_par(SECOND, True), key="ada")
    await ada.see("Stars are earned in first person.", "1st of 1")
    assert await stars_of(hall, "ada") == {}
    ada.press("enter", at_par(SECOND))
    await ada.see("★·★")


async def test_skipped_levels_come_last_and_the_last_has_an_ending(hall):
    await finish(hall, "campaign 2", at_par(SECOND), key="ada")
    await Visitor(hall, "campaign", key="ada").see("level 3 ·")
    ada = await finish(hall, f"campaign {LAST.stem}", at_par(LAST), key="ada")
    await choose(ada, "The ending")
    await ada.see("The porter is back", "4 of 72 stars")
    await choose(ada, "Afterwards")
    await ada.see("The Gatehouse, 2 of 9 stars:", "The gold key now hangs")
    await Visitor(hall, "campaign", key="ada").see("level 1 ·")


async def test_with_every_level_finished_the_command_gives_the_list(hall):
    guest = await Visitor(hall).see("Quit")
    guest.session.player.stars.update(dict.fromkeys(BY_NAME, 1))
    guest.command("campaign")
    await guest.see("24 of 72 stars", "The Gatehouse")
    guest.press("down", "s")
    await guest.see(f"scores · {SECOND.name}")


async def test_a_level_is_an_ordinary_map(hall):
    await finish(hall, f"play {FIRST.name.upper()}", at_par(FIRST), user="ada", key="ada")
    assert "ada" in (await run(hall, f"scores {FIRST.name}")).output
    assert formats.read(bytes((await run(hall, f"download {LAST.name}")).raw)).map == LAST.map
    await Visitor(hall, "replay 1").see(FIRST.name)
    await finish(hall, f"play {FIRST.name} --ghost record", at_par(FIRST))
    await Visitor(hall, f"lobby --new --map {FIRST.name}").see(FIRST.name, "Invite")
    assert (await run(hall, "campaign 1", at_par(FIRST).encode(), key="bob")).status == 0
    assert await stars_of(hall, "bob") == {}


async def test_levels_stay_out_of_the_list_of_maps_and_no_upload_touches_one(hall):
    assert "level." not in (await run(hall, "maps")).output
    corridor = b"####\n#p>#\n####\n"
    for command in (f"upload {FIRST.name} --replace", f"remove {FIRST.name}"):
        assert (await run(hall, command, corridor, admin=True)).status
    assert (await run(hall, "upload level-doorstep", corridor, admin=True)).status == 0
    assert (await hall.catalogue.find(FIRST.name)).digest == FIRST.map.digest


async def test_with_no_terminal_it_lists_the_levels(hall):
    listed = await run(hall, "campaign")
    assert listed.status == 0 and all(level.name in listed.output for level in LEVELS)
    facts = [(one["name"], one["par"], one["stars"]) for one in await data_of(hall, "campaign")]
    assert facts == [(level.name, level.map.par, 0) for level in LEVELS]
    for command in ("campaign 0", "campaign 25", "campaign ²", "play level.nope"):
        refused = await run(hall, command)
        assert refused.status == 1 and b"campaign --list" in refused.errors


async def test_with_no_room_a_key_is_told_and_keeps_its_stars_for_the_visit(hall):
    hall.results.ceiling = quota.SHARES
    ada = await finish(hall, "campaign", at_par(FIRST), key="ada")
    await ada.see("★·★", "only for this visit")


async def test_with_the_database_down_play_goes_on_and_a_script_gets_no_wrong_count(
    hall, monkeypatch
):
    guest = await Visitor(hall).see("Quit")

    async def down(*_):
        raise StoreError("The database is down.")

    monkeypatch.setattr(hall.store, "read", down)
    guest.press("enter", at_par(FIRST))
    await guest.see("★·★")
    assert (await run(hall, "campaign --json")).status == 1


async def test_in_line_mode_a_level_is_chosen_by_its_number(hall):
    guest = Visitor(hall, "campaign --list", profile=Profile(mode=DisplayMode.LINE))
    await guest.hear("  4. Kissing Gates (The Gardens)")
    guest.press("1\r")
    await guest.hear("level 1 ·")
    guest.press(at_par(FIRST), "enter")
    await guest.hear("Still to get: all 3 gems.")


async def test_the_finishs_card_leaves_no_room_for_floors_that_take_turns(hall):
    ada = await finish(hall, f"campaign {LAST.stem}", at_par(LAST), size=(200, 55))
    await ada.see("Tab: the next", f"╭{'─' * 80}╮")
