"""Drafts and publishing, as builders, their friends and admins meet them."""

import asyncio
import threading

import pytest

from mazehall.server.runtime.settings import PlayerMaps
from mazehall.server.services.building.editing import DraftConflict
from mazehall.server.services.building.stored_draft import StoredDraft
from mazehall.server.store import drafts as stored_drafts
from mazehall.server.terminal.profile import DisplayMode, Profile
from tests.server.commands.builders import (
    ADA,
    BOB,
    CRYPT,
    LONGER,
    finish_draft,
    is_playable,
    leave,
    publish,
    solve,
    store,
)
from tests.server.commands.helpers import answer, arrive
from tests.server.screens.tour import choose
from tests.visitors import Visitor, data_of, key_of, run, until, written

GUEST = {"user": ""}


async def place(hall, name="crypt"):
    player = (await arrive(hall, "ada", **ADA)).session.player
    return StoredDraft(hall.drafts, hall.publishing, hall.catalogue, player, name)


async def listed(hall):
    return [one["name"] for one in await data_of(hall, "maps") if "/" in one["name"]]


async def test_a_file_becomes_a_private_draft_and_comes_back(hall):
    assert "Stored the draft crypt: 7x3, par 4." in await store(hall, CRYPT.replace(b"\n", b"\r\n"))
    text = await answer(hall, "draft Crypt --print", **ADA)
    assert "title: Telltale Vault" in text and "#p   >#" in text
    assert "unchanged" in await store(hall, text.encode())
    assert "in place of its earlier text" in await store(hall, LONGER)
    assert "no draft called crypt" in await answer(hall, "draft crypt --print", 1, **BOB)
    assert await data_of(hall, "drafts", **BOB) == []
    await answer(hall, "draft crypt --delete", **ADA)
    assert await data_of(hall, "drafts", **ADA) == []


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"", 2, "empty"),
        (b"\x89PNG\r\n\x1a\n", 1, "not UTF-8"),
        (b"title: \x1b[2J\n" + CRYPT[22:], 1, "control character"),
        (CRYPT + b" " * 65536, 1, "64 KB"),
    ],
    ids=["empty", "picture", "escape", "long"],
)
async def test_a_bad_file_leaves_the_draft_as_it_was(hall, data, status, cause):
    await store(hall)
    assert cause in await store(hall, data, status=status)
    assert "#p   >#" in await answer(hall, "draft crypt --print", **ADA)


async def test_a_draft_need_not_be_playable_but_a_published_map_must(hall):
    assert "no goal yet" in await store(hall, b"floor: 1\n#####\n#p  #\n#####\n")
    assert "can't be played yet" in await answer(hall, "publish crypt", 1, **ADA)


async def test_guests_are_told_that_building_needs_a_key(hall):
    for command in ("drafts", "draft x", "publish x", "unpublish x"):
        assert "needs an SSH key" in await answer(hall, command, 1, **GUEST)
    guest = await Visitor(hall).see("Build")
    await choose(guest, "Build")
    await guest.see("needs an SSH key")


async def test_publishing_needs_a_finished_run_of_that_very_version(hall):
    await store(hall)
    assert "untested" in await answer(hall, "publish crypt", 1, **ADA)
    await finish_draft(hall)
    await store(hall, LONGER)
    assert "has changed since you finished" in await answer(hall, "publish crypt", 1, **ADA)
    assert not await is_playable(hall)
    await store(hall)
    said = await answer(hall, "publish crypt", **ADA)
    assert said.splitlines()[-1].endswith("play@maze.test play ada/crypt")
    (score,) = await data_of(hall, "scores ada/crypt")
    assert (score["name"], score["steps"], score["run_id"]) == ("ada", 4, 1)
    assert "published already" in await answer(hall, "publish ada/crypt", **ADA)
    assert "version 2" in await publish(hall, LONGER)
    assert "#p    >#" in await answer(hall, "download ADA/Crypt", **GUEST)


async def test_a_run_in_another_view_or_without_a_terminal_does_not_count(hall):
    await store(hall)
    await run(hall, "play ada/crypt", b"rrrr", **ADA)
    ada = await arrive(hall, "ada", "play ada/crypt", **ADA)
    await ada.see("test run")
    ada.press("orffff")
    await ada.see("Only a run in the view")
    assert "untested" in await answer(hall, "publish crypt", 1, **ADA)


@pytest.mark.parametrize("mode", [DisplayMode.LINE, DisplayMode.DESCRIBED])
async def test_a_map_is_published_without_a_full_screen(hall, mode):
    await store(hall)
    ada = await arrive(hall, "ada", "edit crypt", profile=Profile(mode=mode), **ADA)
    await ada.hear("test crypt")
    ada.command("test crypt")
    await ada.hear("restart")
    ada.press("rrrr\r" if not ada.session.single_keys else "rrrr")
    await ada.hear("can be published")
    ada.command("publish crypt")
    await ada.hear("play ada/crypt")


async def test_the_menus_lead_from_home_through_the_editor_to_a_published_map(hall):
    await store(hall)
    ada = await arrive(hall, "ada", **ADA)
    await choose(ada, "Build", "crypt", "Edit")
    await ada.see("Par 4")
    ada.press("t")
    await ada.see("test run")
    ada.press("rrrr")
    await until(
        lambda: hall.store.call(stored_drafts.load, ada.session.player.key, "crypt").finished
    )
    ada.press("qq")
    await ada.see("ready to publish")
    await choose(ada, "Publish")
    await ada.see("Published ada/crypt")
    ada.press("q")
    await choose(ada, "Unpublish")
    await ada.see("Unpublished.")
    assert not await is_playable(hall)


async def test_a_new_draft_is_saved_when_its_builder_drops(hall):
    ada = await arrive(hall, "ada", "edit", **ADA)
    await choose(ada, "A solid maze")
    await ada.see("no goal yet")
    ada.drop()
    await until(lambda: hall.store.call(stored_drafts.listing, key_of("ada")))
    assert " p " in await answer(hall, "draft my-maze --print", **ADA)


async def test_friends_race_the_authors_ghost_and_are_counted_once(hall):
    await publish(hall)
    bob = await arrive(hall, "bob", "play ada/crypt --ghost author", **BOB)
    await bob.see("By ada, whose time is")
    assert bob.session.game.play.ghost.name == "ada"
    for name, who in (("cy", {}), ("ada", ADA), ("cy", {})):
        await leave(await solve(hall, name, **who))
    await written(hall)
    (work,) = await data_of(hall, "drafts", **ADA)
    assert (work["tried"], work["finished"], work["state"]) == (2, 1, "published")


async def test_two_connections_never_overwrite_each_other_in_silence(hall, open_hall):
    one, other = await place(hall), await place(await open_hall())
    first = await one.save("one", 0)
    assert await one.save("one", 0) == first  # a save may be tried again
    with pytest.raises(DraftConflict) as conflict:
        await other.save("other", 0)
    assert conflict.value.theirs == ("one", first) == await other.load()
    assert await other.save_aside("other") == "crypt-2"
    await answer(hall, "draft crypt --delete", **ADA)
    with pytest.raises(DraftConflict):
        await one.save("one again", first)


async def test_a_result_waits_behind_one_autosave_at_most(hall, monkeypatch):
    places = [await place(hall, f"d{number}") for number in range(5)]
    order, gate, save = [], threading.Event(), stored_drafts.save
    monkeypatch.setattr(
        stored_drafts, "save", lambda *a: order.append("draft") or (gate.wait(9) and save(*a))
    )
    saving = asyncio.gather(*(one.save("text", 0) for one in places))
    await until(lambda: order)
    result = hall.writes.add("192.0.2.1", lambda _: order.append("result"))
    await asyncio.sleep(0)
    gate.set()
    await asyncio.gather(saving, result)
    assert order == ["draft", "result", *["draft"] * 4]


async def test_a_full_shelf_refuses_a_new_draft_before_any_work_is_done(hall, monkeypatch):
    monkeypatch.setattr(stored_drafts, "MAX_DRAFTS", 1)
    await store(hall)
    assert "You may keep 1 drafts" in (await Visitor(hall, "edit", **ADA).ended()).output
    await store(hall, LONGER)


async def test_a_name_that_has_published_is_never_anothers(hall):
    await publish(hall)
    await answer(hall, "name ida", **ADA)
    assert await is_playable(hall) and await is_playable(hall, "ida/crypt")
    assert "play ada/crypt" in await publish(hall, LONGER, "ida", key="ada")
    for step in ("name ida", "forget --yes"):
        await answer(hall, step, **ADA)
        assert "taken" in await answer(hall, "name ADA", 1, **BOB)
        for who in (BOB, {}):
            visitor = await arrive(hall, "Ada", **who)
            assert visitor.session.player.name.lower() != "ada"
    assert not await is_playable(hall)


async def test_an_admins_rename_ends_the_old_address_and_keeps_the_board(hall):
    await publish(hall)
    await answer(hall, "feature ada/crypt")
    await leave(await solve(hall, "cy"))
    await answer(hall, "rename ada ida")
    assert not await is_playable(hall)
    assert await listed(hall) == ["ida/crypt"]
    assert {one["name"] for one in await data_of(hall, "scores ida/crypt")} == {"ida", "cy"}
    assert "ada" not in await answer(hall, "replay 2 --cast", **GUEST)
    assert "taken" in await answer(hall, "name ada", 1, **BOB)
    await answer(hall, "rename ida ada")
    assert await is_playable(hall)


async def test_only_the_version_that_an_admin_saw_is_featured(hall):
    await publish(hall)
    assert "for admins" in await answer(hall, "feature ada/crypt", 1, **ADA)
    assert [one["state"] for one in await data_of(hall, "published", admin=True)] == ["published"]
    await answer(hall, "feature ada/crypt 1")
    assert await listed(hall) == ["ada/crypt"]
    await answer(hall, "replay 1 --cast", **GUEST)
    assert "off the list" in await publish(hall, CRYPT.replace(b"Vault", b"Rudeness"))
    assert await listed(hall) == []
    await publish(hall)
    assert "at version 3" in await answer(hall, "feature ada/crypt 2", 1)
    await answer(hall, "feature ada/crypt")
    await answer(hall, "replay 2 --cast", 1, **GUEST)  # on the version that no admin saw
    assert len(await data_of(hall, "versions ada/crypt", admin=True)) == 3
    await answer(hall, "unfeature ada/crypt")
    assert await listed(hall) == [] and await is_playable(hall)


@pytest.mark.parametrize(
    ("down", "up", "who"),
    [
        ("remove ada/crypt", "restore ada/crypt", {}),
        ("purge ada", "unpurge ada", {}),
        ("purge 192.0.2.1", "unpurge 192.0.2.1", {}),
        ("ban ada", "unban ada", {}),
        ("unpublish crypt", "publish crypt", ADA),
    ],
)
async def test_a_map_that_is_down_is_gone_from_everywhere_until_it_is_put_back(hall, down, up, who):
    await publish(hall)
    await answer(hall, "feature ada/crypt")
    bob = await solve(hall, "bob", address="192.0.2.9", **BOB)
    bob.press("xr")
    await bob.until(lambda: bob.session.game.play.attempt.walk.actor.steps == 1)
    bob.drop()
    await answer(hall, down, **who)
    assert await listed(hall) == []
    for command in ("play", "scores", "download", "replay 2 --cast --map"):
        await answer(hall, f"{command} ada/crypt", 1, **BOB)
    assert "no map called" in (await Visitor(hall, "resume", **BOB).ended()).output
    if not who:
        await answer(hall, "publish crypt", 1, **ADA)
    await answer(hall, up, **who)
    assert len(await data_of(hall, "scores ada/crypt")) == 2
    await Visitor(hall, "resume", **BOB).see("ada/crypt")


async def test_under_review_only_its_author_and_admins_play_a_map_until_it_is_featured(open_hall):
    hall = await open_hall(player_maps=PlayerMaps.REVIEW)
    assert "once an admin has featured it" in await publish(hall)
    assert await is_playable(hall, **ADA) and await is_playable(hall, admin=True)
    for command in ("play", "scores", "download", "replay 1 --cast --map"):
        await answer(hall, f"{command} ada/crypt", 1, **BOB)
    assert (await Visitor(hall, "lobby --map ada/crypt", **ADA).ended()).status
    await answer(hall, "feature ada/crypt")
    assert await is_playable(hall)


async def test_turned_off_nobody_plays_or_publishes_and_nothing_is_lost(hall, open_hall):
    await publish(hall)
    await answer(hall, "feature ada/crypt")
    off = await open_hall(player_maps=PlayerMaps.OFF)
    for command in ("play ada/crypt", "replay 1 --cast", "publish crypt"):
        assert "turned off" in await answer(off, command, 1, **ADA)
    assert await listed(off) == []
    assert "#p" in await answer(off, "draft crypt --print", **ADA)


@pytest.mark.parametrize(("asking", "status"), [("forget", 2), ("help unpublish", 0)])
async def test_an_author_is_told_beforehand_that_others_results_go_too(hall, asking, status):
    assert "everyone's results" in " ".join((await answer(hall, asking, status, **ADA)).split())


@pytest.mark.parametrize(
    ("command", "who"), [("remove ada/crypt", {}), ("purge ada", {}), ("unpublish crypt", ADA)]
)
async def test_watching_ends_when_a_players_map_goes_down(hall, monkeypatch, command, who):
    monkeypatch.setattr("mazehall.server.screens.watch.RENEWAL", 0.02)
    await publish(hall)
    await (await arrive(hall, "bob", "play ada/crypt")).see("Walk to the >")
    watcher = await (await arrive(hall, "cy", "watch bob --map ada/crypt")).see("watching bob")
    await answer(hall, command, **who)
    await watcher.see("bob is on a map that is not open to others.")


async def test_deleting_a_map_from_a_pipe_needs_yes_and_says_what_would_be_lost(hall):
    await publish(hall)
    await solve(hall, "bob", **BOB)
    await written(hall)
    refusal = await answer(hall, "unpublish crypt --delete", 2, **ADA)
    assert "ada/crypt for good, with its 1 version and everyone's results" in refusal
    assert "(1 finished it)" in refusal and await is_playable(hall)
    assert "no published map" in await answer(hall, "unpublish other --delete", 1, **ADA)
    assert "Deleted ada/crypt" in await answer(hall, refusal.split(": ")[-1], **ADA)


async def test_deleting_a_map_after_a_slash_asks_first(hall):
    await publish(hall)
    ada = await arrive(hall, "ada", **ADA)
    for key, outcome in (("enter", "Get lost"), ("y", "Deleted ada/crypt")):
        assert await is_playable(hall)
        ada.command("unpublish crypt --delete")
        await ada.see("Delete ada/crypt for good")
        ada.press(key)
        await ada.see(outcome)
    assert not await is_playable(hall)


@pytest.mark.parametrize(("key", "status"), [("enter", 1), ("ctrl-c", 1), ("y", 0)])
async def test_deleting_a_map_by_ssh_with_a_terminal_asks_first(hall, key, status):
    await publish(hall)
    ada = await Visitor(hall, "unpublish crypt --delete", **ADA).hear("Delete ada/crypt for good")
    ada.press(key)
    assert (await ada.ended()).status == status
    assert await is_playable(hall) == bool(status)
