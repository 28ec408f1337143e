"""Building maps, and publishing them."""

from contextlib import suppress
from functools import partial
from typing import Any

import click

from mazehall.server.commands.base import Caller, Download, Outcome, command, json_download
from mazehall.server.commands.options import as_json
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.text import clean
from mazehall.server.screens.building import wording
from mazehall.server.screens.building.draft_test import DraftTest
from mazehall.server.screens.building.menus import BuildMenu
from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.editor.screen import editor_for
from mazehall.server.screens.editor.wording import BY_HAND
from mazehall.server.screens.listing import Listing
from mazehall.server.services import names
from mazehall.server.services.building.drafts import Work, check_size, draft_name, key_of
from mazehall.server.services.building.stored_draft import StoredDraft
from mazehall.server.store import player_maps
from mazehall.server.store.drafts import free_name
from mazehall.server.store.maps import is_players

FIRST_NAME = "my-maze"


@command()
@click.argument("name", metavar="[NAME]", required=False)
async def edit(caller: Caller, name: str | None) -> Outcome:
    """Build a map. With no name, a new one"""
    await caller.enter()
    services, player = caller.services, caller.player
    if name:
        name = await _own(caller, name)
    else:
        name = free_name(FIRST_NAME, {work.name for work in await services.drafts.works(player)})
    await services.drafts.check_room_for(player, name)
    place = StoredDraft(services.drafts, services.publishing, services.catalogue, player, name)
    by_hand = (
        BY_HAND.format(name=name) + f". Then 'test {name}' plays it, and 'publish {name}' follows."
    )
    screen = await editor_for(place, services.drafts.lane, player.address, by_hand=by_hand)
    screen.way_back = f"edit {name}"
    return screen


@command()
@as_json
async def drafts(caller: Caller, as_json: bool) -> Outcome:
    """List your drafts and published maps"""
    services = caller.services
    works = await services.drafts.works(caller.player)
    if as_json:
        return json_download([_record(work) for work in works])
    if caller.session:
        return BuildMenu(services.drafts, services.publishing, works)
    return Listing(
        "your drafts",
        ("Draft", "State", "Published as", "Tried", "Finished"),
        [(work.name, wording.state(work), *_published(work)) for work in works],
        empty="You have no drafts. 'edit NAME' begins one, and so does 'draft NAME < FILE'.",
    )


@command()
@click.argument("name")
@click.option("--print", "printing", is_flag=True, help="Write its text out instead")
@click.option("--delete", is_flag=True, help="Delete it instead. What you published stays")
async def draft(caller: Caller, name: str, printing: bool, delete: bool) -> Outcome:
    """Store the file on standard input as a draft"""
    service, player, pipe = caller.services.drafts, caller.player, caller.pipe
    name = await _own(caller, name)
    if printing and delete:
        raise Refusal("Give --print or --delete, not both.", USAGE)
    if printing:
        text = (await service.existing(player, name)).text
        shown = "\n".join(map(clean, text.split("\n"))) if caller.interactive else text
        return Download(shown.encode())
    if delete:
        return await service.delete(player, name)
    usage = f"draft {name} < FILE stores a file, and draft {name} --print gives it back."
    if not pipe or caller.interactive:
        raise Refusal(f"Run it as an SSH command, with no -t: {usage}", USAGE)
    data = bytearray()
    while chunk := await pipe.read():
        check_size(len(data) + len(chunk))
        data += chunk
    if not data.strip():
        raise Refusal(f"The file is empty, so nothing was changed. {usage}", USAGE)
    test = caller.services.invitations.line(player.client, f"test {name}")
    return await service.store_file(player, name, bytes(data), pipe.check, test)


@command()
@click.argument("name")
async def test(caller: Caller, name: str) -> Outcome:
    """Play your draft. Finish it, and you may publish it"""
    await caller.enter()
    return await test_screen(caller, await _own(caller, name))


@command()
@click.argument("name")
async def publish(caller: Caller, name: str) -> Outcome:
    """Open a draft that you have finished to others"""
    return await caller.services.publishing.publish(caller.player, await _own(caller, name))


@command()
@click.argument("name")
@click.option("--delete", is_flag=True, help="With its versions and everyone's results, for good")
@click.option("--yes", is_flag=True, help="Delete without asking first")
async def unpublish(caller: Caller, name: str, delete: bool, yes: bool) -> Outcome:
    """Take a published map back"""
    publishing, name = caller.services.publishing, await _own(caller, name)
    if delete and not yes:
        lost = wording.lost_with(await publishing.deletable(caller.player, name))
        line = f"unpublish {name} --delete --yes"
        if caller.session:
            question = Confirm(f"Delete {lost}?", lambda: question.session.command(line))
            return question
        if not (caller.pipe and caller.interactive):
            raise Refusal(f"That deletes {lost}. To do it: {line}", USAGE)
        caller.pipe.say(f"Delete {lost}? y yes, n no.")
        if (await caller.pipe.read())[:1].lower() != b"y":
            raise Refusal("Nothing was deleted.")
    return await publishing.unpublish(caller.player, name, for_good=delete)


async def unpublished(caller: Caller, typed: str) -> str | None:
    """The caller's own draft, if PLAYER/NAME is one that has no published map."""
    if is_players(typed) and caller.interactive:
        with suppress(Refusal):
            name, works = (
                await _own(caller, typed),
                await caller.services.drafts.works(caller.player),
            )
            if any(work.name == name and work.draft and not work.is_out for work in works):
                return name
    return None


async def test_screen(caller: Caller, name: str) -> Outcome:
    service, player = caller.services.drafts, caller.player
    text, trial = await service.trial(player, name)
    return DraftTest(name, trial, partial(service.finished, player, name, text))


async def _own(caller: Caller, typed: str) -> str:
    """The draft that is meant by NAME, or by its author's PLAYER/NAME."""
    player = caller.player
    key_of(player)
    if not is_players(typed):
        return draft_name(typed)
    for work in await caller.services.drafts.works(player):
        if work.map and work.map.map_name == typed.lower():
            return work.name
    author, _, name = typed.partition("/")
    if author.lower() != player.name.lower():
        raise Refusal(f"{names.typed_map(typed)} is not yours. A new draft can begin as its copy.")
    return draft_name(name)


def _published(work: Work) -> tuple[str, str, str]:
    if not (map := work.map):
        return "-", "-", "-"
    return map.map_name, wording.people(map.tried), wording.people(map.finished)


def _record(work: Work) -> dict[str, Any]:
    map = work.map
    return {
        "name": work.name,
        "draft": work.draft is not None,
        "time": work.time,
        "tested": work.finished,
        "changed": work.changed,
        "state": player_maps.state(map) if map else "draft",
        "map": map and map.map_name,
        "version": map and map.version,
        "tried": map.tried if map else 0,
        "finished": map.finished if map else 0,
    }
