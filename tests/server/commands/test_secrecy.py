"""A player's map that is not featured reaches only those who were given its name."""

import re
from functools import partial

import pytest
from prometheus_client import generate_latest

from mazehall.games.engine.moves import Action
from mazehall.server.commands import table
from mazehall.server.lobby import room
from mazehall.server.lobby.messages import Act, ChangeSettings
from mazehall.server.lobby.state import Phase
from mazehall.server.screens.menu import Menu
from mazehall.server.services import news
from tests.engines import Redis
from tests.server.commands.builders import ADA, BOB, LONGER, leave, publish, solve
from tests.server.commands.helpers import answer
from tests.server.lobby.test_lobbies import place, reach, refusal, seated, start
from tests.server.screens.tour import choose
from tests.visitors import Visitor, data_of, run, until

MAP = "ada/xyzzy"
TELLTALE = re.compile("xyzzy|telltale", re.IGNORECASE)
RACE = f"--map {MAP} --above --bots off"


@pytest.fixture(autouse=True)
def pace(monkeypatch):
    monkeypatch.setattr(room, "LAST_CALL", 600)
    monkeypatch.setattr(news, "PERIOD", 0.02)


async def race(*visitors):
    await start(*visitors)

    def run_on():
        for one in visitors:
            place(one).send(Act(Action.EAST))
        return place(visitors[0]).state.phase is Phase.RESULTS

    await until(run_on)
    await reach(Phase.RESULTS, *visitors)


async def busy_hall(hall):
    """Runs 1 to 5 are on the map, and it is being played alone and in two lobbies."""
    await publish(hall, draft="xyzzy")
    await leave(await solve(hall, "eve", f"play {MAP}"))
    await solve(hall, "bob", f"play {MAP}", **BOB)
    for lobby, names in (("open", ("cy", "di")), ("shut --code SESAME", ("fay", "gil"))):
        await race(*[await seated(hall, f"lobby {lobby} {RACE}", name) for name in names])


async def seen_by(hall, **who):
    """What a stranger is shown on each surface."""
    seen = {}
    lines = ["maps", "lobbies", "who", "scores", "scores --rounds", "scores --mode race"]
    lines += [f"results {id}" for id in range(1, 6)]
    lines += [f"{line} --json" for line in lines]
    lines += [f"replay {id} --cast{more}" for id in range(1, 6) for more in ("", " --map ada/x")]
    lines += [
        f"{verb} {typo}"
        for verb in ("play", "scores")
        for typo in ("ada/xyzz", "ada", "ada/", "xyzz")
    ]
    lines += [str(command.name) for command in table.PLAYERS + table.ADMINS]
    for line in lines:
        done = await run(hall, line, **who)
        seen[line] = (done.raw + done.errors).decode(errors="replace")
    screens = [f"replay {id}" for id in range(1, 6)] + ["lobby --above"]
    screens += [f"watch {name}" for name in ("bob", "cy", "fay", "open", "shut")]
    screens += ["lobby open", "lobby shut", "lobby open --map ada/x"]
    for line in screens:
        visitor = Visitor(hall, line, **who)
        await visitor.until(lambda v=visitor: v.status is not None or v.session in hall.sessions)
        if visitor.status is None:
            await visitor.until(lambda v=visitor: v.text.strip())
            await leave(visitor)
        seen[f"{line}, on a screen"] = visitor.output
    visitor = await Visitor(hall, **who).see("Here")
    seen["home"] = visitor.text + repr(await hall.news._gather())
    await choose(visitor, "More", "All maps")
    await visitor.see("choose a map")
    seen["picker"] = labels(visitor.session.focus.screen)
    await leave(visitor)
    seen["next"] = repr(hall.catalogue.index.unfinished(set(), after="\x7f")) + repr(
        hall.catalogue.index._ladders
    )
    seen["the catalogue, which sftp and scp list"] = repr(hall.catalogue.entries)
    seen["metrics"] = generate_latest().decode()
    return seen


def labels(menu: Menu):
    return repr([item.label for item in menu.items()])


def leaks(seen):
    return {surface for surface, text in seen.items() if TELLTALE.search(text)}


async def test_no_surface_shows_a_stranger_its_name_or_title_until_it_is_featured(hall):
    await busy_hall(hall)
    stranger = partial(seen_by, hall, user="eve")  # under the name of a guest who has played it
    assert leaks(await stranger()) == set()
    await answer(hall, f"feature {MAP}")
    # So the search above can find it.
    assert leaks(await stranger()) >= {
        *("maps", "who", "scores", "scores --rounds --json", "results 4", "replay 1 --cast"),
        *("replay 2, on a screen", "watch bob, on a screen", "home", "picker", "next"),
    }
    await publish(hall, LONGER, draft="xyzzy")
    assert leaks(await stranger()) == set()


async def test_its_name_opens_its_games_and_replays(hall):
    await busy_hall(hall)
    for id in range(1, 5):
        await answer(hall, f"replay {id} --cast --map {MAP}", user="")
        await answer(hall, f"replay {id} --cast", **ADA)
        await answer(hall, f"replay {id} --cast")
    await answer(hall, "replay 3 --cast", **BOB)
    await answer(hall, f"results 5 --map {MAP}", 1, user="")
    await answer(hall, "results 5 --code SESAME", user="")
    await Visitor(hall, f"watch bob --map {MAP}").see("watching bob")
    assert place(await seated(hall, f"watch open --map {MAP}")).me.spectator
    assert "--code" in await refusal(hall, f"lobby shut --map {MAP}")
    assert len(await data_of(hall, "lobbies", admin=True)) == 2
    (work,) = await data_of(hall, "drafts", **ADA)
    assert (work["tried"], work["finished"]) == (6, 6)


async def test_a_public_lobby_never_gets_a_version_that_is_not_featured(hall):
    await publish(hall, draft="xyzzy")
    await answer(hall, f"feature {MAP}")
    cy = await seated(hall, f"lobby open {RACE}", "cy")
    assert [one["map"] for one in await data_of(hall, "lobbies")] == [MAP]
    await publish(hall, LONGER, draft="xyzzy")
    assert await data_of(hall, "lobbies") == []
    cy.press("r")
    await cy.see("no longer featured")
    assert place(cy).state.settings.map_name == "random"


async def test_friends_meet_on_it_across_nodes_and_every_node_follows_its_featuring(open_hall):
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in "12"]
        await publish(one, draft="xyzzy")
        cy = await seated(one, f"lobby {RACE}", "cy")
        await cy.see(f"--map {MAP}")
        di = await seated(other, f"lobby {RACE}", "di")
        assert place(di).state.name == place(cy).state.name
        await race(cy, di)
        assert await data_of(other, "lobbies") == await data_of(other, "scores --rounds") == []
        await answer(one, f"feature {MAP}")
        await until(lambda: MAP in other.catalogue.entries)
        await answer(one, "unpublish xyzzy", **ADA)
        await until(lambda: MAP not in other.catalogue.entries)


@pytest.mark.parametrize(
    ("down", "who"),
    [
        (f"remove {MAP}", {}),
        ("purge ada", {}),
        ("ban ada", {}),
        ("rename ada ida", {}),
        ("unpublish xyzzy", ADA),
        ("forget --yes", ADA),
    ],
)
async def test_a_map_that_goes_down_leaves_its_lobby_whose_invitation_still_works(hall, down, who):
    await publish(hall, draft="xyzzy")
    cy = await seated(hall, f"lobby friday {RACE}", "cy")
    await answer(hall, down, **who)
    await cy.see("That map has been removed")
    assert place(cy).state.settings.map_name == "random"
    await seated(hall, f"lobby friday --map {MAP}", "di")


async def test_a_lobby_keeps_its_way_in_when_its_host_changes_the_map(hall):
    await publish(hall, draft="xyzzy")
    cy = await seated(hall, f"lobby friday {RACE}", "cy")
    await answer(hall, "purge --run 1")  # which leaves the map up
    assert place(await seated(hall, f"lobby friday --map {MAP}", "di")).settings.map_name == MAP
    place(cy).send(ChangeSettings(place(cy).settings.on_plain_map()))
    await until(lambda: place(cy).state.settings.map_name == "random")
    await cy.see(f"lobby friday --map {MAP}")
    await seated(hall, f"lobby friday --map {MAP}", "fay")
    assert "unlisted" in await refusal(hall, "lobby friday")
