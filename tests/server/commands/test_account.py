import asyncio
import logging

import pytest

from mazehall.server.services.accounts import FORGOTTEN
from tests.engines import Redis
from tests.routes import solution
from tests.server.commands.helpers import answer, arrive, finish, is_barred
from tests.server.screens.tour import choose
from tests.visitors import Visitor, data_of, key_of, locked, run, until, written


async def code_of(hall, key):
    return (await answer(hall, "link", key=key)).splitlines()[0].split()[-1]


async def link(hall, owner, joiner):
    return await answer(hall, f"link {await code_of(hall, owner)}", key=joiner)


async def sign_in(hall, owner):
    visitor = await arrive(hall, "")
    visitor.command(f"link {await code_of(hall, owner)}")
    return await visitor.see("for this visit")


def attempt_of(visitor):
    return visitor.session.game.play.attempt


async def test_a_second_key_is_the_same_player_and_no_admin(hall, caplog):
    caplog.set_level(logging.INFO)
    await finish(hall, "ada", key="admin")
    await answer(hall, "settings keys vi", key="admin")
    code = (await answer(hall, "link")).split()[3]
    assert "This key is ada now" in await answer(hall, f"link {code.lower()}", key="two")
    assert "wrong, used or out of date" in await answer(hall, f"link {code}", 1, key="three")
    assert "keys vi" in await answer(hall, "settings", key="two")
    assert await data_of(hall, "scores", key="two") == await data_of(hall, "scores", key="admin")
    await Visitor(hall, user="ada", key="two").see("You are ada.")
    assert not await hall.admins.has(key_of("two"))
    assert "link key=" in caplog.text
    assert code[:4] + "-" not in caplog.text.upper()


async def test_a_code_taken_the_wrong_way_round_costs_no_name(hall):
    await finish(hall, "ada", key="old")
    new = await Visitor(hall, user="ada", key="new").see("taken. If it is yours, see /help link")
    assert "This key is ada now" in await link(hall, "new", "old")
    assert "linked to ada" in (await new.ended()).output
    assert "ada" in await answer(hall, "replay 1 --cast", key="new")


async def test_hanging_up_does_not_cut_a_change_short(hall):
    await link(hall, "one", "two")
    two = await arrive(hall, "", key="two")
    with locked(hall):
        leaving = Visitor(hall, "forget --yes", key="one", interactive=False)
        await asyncio.sleep(0)  # for the visit to begin
        await until(lambda: not leaving.listener.task)
        leaving.drop()
    assert FORGOTTEN in (await two.ended()).output


async def test_a_visit_with_no_key_plays_as_the_player_and_can_change_nothing(hall):
    await answer(hall, "name ada", key="ada")
    assert "ssh -t" in await answer(hall, f"link {await code_of(hall, 'ada')}", 2, key=None)
    visitor = await sign_in(hall, "ada")
    for command in ("link", "unlink", "forget --yes", "keys", "name other"):
        visitor.press("down")
        await visitor.until(lambda: "can't do that" not in visitor.text)
        visitor.command(command)
        await visitor.see("signed in by a code can't do that")
    visitor.command("daily")
    await visitor.see("steps ")
    visitor.press(solution(attempt_of(visitor).walk.map))
    await visitor.see("1st of 1")
    assert (await data_of(hall, "scores", key="ada"))["streak"] == 1
    await answer(hall, "mute ada")
    assert hall.moderation.is_muted(visitor.session.player)
    await answer(hall, "ban ada")
    assert "banned" in (await visitor.ended()).output


async def test_two_keys_never_play_one_ranked_attempt_at_once(hall):
    await link(hall, "one", "two")
    one = await arrive(hall, "", "daily", key="one")
    assert "secret" in await answer(hall, "download daily", 1, key="two")
    two = await arrive(hall, "", "daily", key="two")
    assert attempt_of(two).day
    assert one.session.game is None


async def test_linking_ends_the_later_of_two_attempts_that_are_being_played(hall):
    earlier, later = [await arrive(hall, key, "daily", key=key) for key in ("bob", "ada")]
    earlier.press("l")
    facing = attempt_of(earlier).walk.actor.pose
    await link(hall, "ada", "bob")
    assert "linked to ada" in (await earlier.ended()).output
    assert later.session.game is None
    assert attempt_of(await arrive(hall, "ada", "daily", key="ada")).walk.actor.pose == facing


async def test_a_key_that_leaves_gets_no_look_at_an_attempt_that_is_open(hall):
    await link(hall, "one", "two")
    (await arrive(hall, "", "daily", key="one")).drop()
    await written(hall)
    await answer(hall, "unlink", key="one")
    assert "secret" in await answer(hall, "download daily", 1, key="one")
    left = attempt_of(await arrive(hall, "", "daily", key="one"))
    assert left.day is None
    two = await arrive(hall, "", "daily", key="two")
    assert attempt_of(two).day
    assert left.walk.map != attempt_of(two).walk.map


async def test_a_ban_covers_every_key_and_follows_a_player_who_was_forgotten(hall):
    (await arrive(hall, "ada", key="one")).drop()
    await link(hall, "one", "two")
    await answer(hall, f"ban {key_of('two')}")
    assert await is_barred(hall, key="one")
    await answer(hall, "unban ada")
    assert "forget --yes" in await answer(hall, "forget", 2, key="two")
    await answer(hall, "forget --yes", key="two")
    await answer(hall, "ban ada")
    assert await is_barred(hall, key="one")


@pytest.mark.parametrize("command", ["unlink", f"unlink {key_of('other')}"])
async def test_only_a_spare_key_of_ones_own_can_be_unlinked(hall, command):
    await link(hall, "other", "spare")
    await answer(hall, command, 1, key="ada")
    assert len(await data_of(hall, "keys", key="other")) == 2


async def test_all_of_it_from_the_menus(hall):
    await answer(hall, "name ada", key="one")
    two = await arrive(hall, "", key="two")
    await choose(two, "More", "Your keys", "Enter a code")
    two.press(f"{await code_of(hall, 'one')}\r")
    await two.see("This key is ada now", "You are ada.")
    await choose(two, "More", "Your keys", "Unlink a key", key_of("one")[:19])
    two.press("y")
    await two.see("That key is no longer ada")
    await choose(two, "Get a code")
    await two.see("Your code is")
    two.press("q")
    await choose(two, "Forget me")
    two.press("y")
    assert FORGOTTEN in (await two.ended()).output
    await answer(hall, "name ada", key="stranger")


async def test_connections_on_another_node_follow(open_hall):
    with Redis() as redis:
        here, there = [await open_hall(redis_url=redis.url) for _ in range(2)]
        await until(lambda: here.bus.up and there.bus.up)
        await answer(here, "name ada", key="one")
        await link(here, "one", "two")
        await link(here, "one", "three")
        two, visit = await arrive(there, "", key="two"), await sign_in(there, "one")
        three = await arrive(there, "", key="three")
        await answer(here, f"unlink {key_of('two')}", key="one")
        assert all(["unlinked" in (await one.ended()).output for one in (two, visit)])
        await answer(here, "rename ada countess")
        await three.see("You are countess.")
        assert (await run(here, "forget --yes", key="one")).status == 0
        assert FORGOTTEN in (await three.ended()).output


async def test_linking_does_not_publish_private_runs(hall):
    await answer(hall, "name ada", key="ada")
    await answer(hall, "settings watchers off", key="shy")
    await finish(hall, "shy", key="shy")
    await link(hall, "ada", "shy")
    await answer(hall, "replay 1 --cast", 1, key="stranger")
    assert "ada" in await answer(hall, "replay 1 --cast", key="ada")
