"""A hall that the released commit stored (see make.py) opens whole, by every route."""

import hashlib
import json
import shutil
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from mazehall.games.modes import table
from mazehall.maps import bundled, formats
from mazehall.server.services import days
from mazehall.server.services.replays import verified_length
from mazehall.server.store import Store, archive, runs, transfer
from mazehall.server.store.quota import Account
from mazehall.server.store.runs import Participant
from mazehall.server.transport import host_key
from tests.data_folder import add_rsa_key
from tests.routes import solution
from tests.server.store.helpers import dump, solo
from tests.visitors import Visitor, data_of, key_of, run

FOLDER = Path(__file__).parent
ANSWERS = json.loads((FOLDER / "answers.json").read_text())
CODE = "SESAME"


@pytest.fixture(scope="module", params=["sqlite", "backup", "postgresql", "copied to postgresql"])
def upgraded(request, tmp_path_factory):
    """A data folder, and any database's URL. Each test has a copy."""
    data, url = tmp_path_factory.mktemp("released") / "data", None
    if request.param == "backup":
        archive.recover(FOLDER / "backup.zip", data)
    elif request.param != "postgresql":
        data.mkdir()
        shutil.copy(FOLDER / "mazehall.db", data)
    if "postgresql" in request.param:
        postgres = request.getfixturevalue("postgres")
        url = postgres.new_database()
        if request.param == "postgresql":
            postgres.execute((FOLDER / "postgresql.sql").read_text(), url)
        else:
            with closing(Store.open(data)) as source, closing(Store.open(data, url)) as target:
                transfer.copy(source, target)
    Store.open(data, url).close()
    add_rsa_key(data)
    return data, url


@pytest.fixture
def copied(request, upgraded, tmp_path):
    data, url = upgraded
    return {
        "data": shutil.copytree(data, tmp_path / "data"),
        "database_url": url and request.getfixturevalue("postgres").new_database(url),
    }


@pytest.fixture
async def released(copied, open_hall, monkeypatch):
    monkeypatch.setattr(days, "today", lambda: date(2026, 12, 31))
    return await open_hall(**copied)


def changed_answers():
    """Versions that differ only in title now share a board, and private wins are on none.

    Equal results share a place, and a ban says whether it spares anyone. A bundled map that has
    taken a theme has another digest.
    """
    eve, ada, bob = ANSWERS["listings"]["scores crypt"]
    _, *public = ANSWERS["listings"]["scores --mode race"]
    bob = bob | {"place": 1, "ms": 900, "steps": 6, "run_id": 2}
    maps = [
        row | {"digest": formats.read(bundled.source(row["name"])).map.digest}
        if row["source"] == "bundled" and b"theme:" in bundled.source(row["name"])
        else row
        for row in ANSWERS["listings"]["maps"]
    ]
    return {
        "maps": maps,
        "scores crypt": [eve, bob, ada | {"place": 2}],
        "scores --mode race": [row | {"place": 1} for row in public],
        "bans": [ban | {"spares": False} for ban in ANSWERS["listings"]["bans"]],
    }


async def test_it_answers_as_it_did(released):
    for command, answer in (ANSWERS["listings"] | changed_answers()).items():
        assert await data_of(released, command, admin=True) == answer, command
    for key, page in ANSWERS["personal"].items():
        # Run 7 is bob's best no more, for his run 2 was on the same maze under another title.
        page = page | {"bests": [best for best in page["bests"] if best["run_id"] != 7]}
        assert await data_of(released, "scores", key=key) == page | {"descent": None}, key
    for name, text in ANSWERS["downloads"].items():
        assert (await run(released, f"download {name}")).output == text, name


async def test_every_replay_plays_to_its_end_as_it_did(released):
    for number, expected in ANSWERS["replays"].items():
        stored = released.store.call(runs.load, int(number), CODE)
        map = await released.catalogue.load(stored.digest)
        replay, trace = table.replay(map, stored.recording), []
        world = replay.game.world
        while replay.next_ms is not None:
            replay.step()
            trace.append([world.now, [actor.pose for actor in world.actors]])
        assert verified_length(map, stored) == world.now
        assert expected == {
            "map": stored.map_name,
            "view": stored.view,
            "mode": stored.mode,
            "names": [entrant.name for entrant in stored.entrants],
            "ms": world.now,
            "steps": [actor.steps for actor in world.actors],
            "trace": hashlib.sha256(json.dumps(trace).encode()).hexdigest(),
        }


async def test_players_carry_on_where_they_were(released):
    ada = await Visitor(released, "maze first-steps --ghost mine", key="ada").see("steps 0")
    ada.press(
        solution(await released.catalogue.load(released.catalogue.files["first-steps"].digest))
    )
    await ada.see("down from 0:02.45", "Saved as replay 26")
    assert b"--code" in (await run(released, "replay 21 --cast")).errors
    assert (await run(released, f"replay 21 --cast --code {CODE}")).status == 0
    assert b"banned" in (await run(released, "maps", key="cy")).errors
    assert b"banned" in (await run(released, "maps", address="198.51.100.9")).errors
    await Visitor(released, user="ADA", key="stranger").see("The name ADA is taken")
    dee = await Visitor(released, "lobby --new", key="dee").see("Invite")
    dee.command("say hello")
    await dee.see("muted")
    assert (await run(released, "restore gone", admin=True)).status == 0
    assert [row["name"] for row in await data_of(released, "scores gone")] == ["bob"]


async def test_old_bans_and_removals_keep_their_meaning_until_they_are_made_anew(released):
    async def shown():
        names = [one.name for one in released.store.call(runs.load, 23).entrants]
        return "cy" in names, (await run(released, "replay 6 --cast")).status == 0

    assert b"banned" in (await run(released, "maps", key="ada", address="198.51.100.9")).errors
    assert await shown() == (True, True)
    for command in ("ban cy", "remove gone"):
        assert (await run(released, command, admin=True)).status == 0
    assert await shown() == (False, False)
    for command in ("unban cy", "restore gone"):
        assert (await run(released, command, admin=True)).status == 0
    assert await shown() == (True, True)


async def test_old_results_can_be_purged_merged_and_forgotten(released):
    before = dump(released.store, ["bests", "tallies", "usage"])
    assert (await run(released, "purge ada", admin=True)).status == 0
    assert [row["name"] for row in await data_of(released, "scores twin")] == ["bob"]
    assert (await run(released, "unpurge ada", admin=True)).status == 0
    assert dump(released.store, before) == before
    code = (await run(released, "link", key="bob")).output.split()[3]
    assert (await run(released, f"link {code}", key="ada")).status == 0
    (first,) = await data_of(released, "scores daily-2026-12-30")
    assert (first["name"], first["run_id"]) == ("bob", 18)
    assert (await run(released, "forget --yes", key="ada")).status == 0
    assert [row["name"] for row in await data_of(released, "scores crypt")] == ["eve"]
    assert not dump(released.store)["usage"]


async def test_none_of_it_is_dropped_to_make_room(released):
    tiny = Account("192.0.2.1", 64 * 20_000)
    first_steps = await released.catalogue.load(released.catalogue.files["first-steps"].digest)
    ada = Participant("ada", key_of("ada"))
    assert solo(released.store, ada, 1, map=first_steps, map_name="first-steps", account=tiny).best
    for _ in range(30):
        solo(released.store, ada, 1, map_name="random", account=tiny)
    assert all(released.store.call(runs.load, int(id), CODE) for id in ANSWERS["replays"])
    assert not released.store.call(runs.load, 27)


@pytest.mark.parametrize("upgraded", ["backup", "postgresql"], indirect=True)
async def test_clients_see_the_same_host_key(released):
    keys = host_key.load(released.settings, released.store)
    assert keys[0].get_fingerprint() == ANSWERS["host key"]


async def test_the_daily_keeps_its_mazes_until_the_day_after_the_upgrade(released):
    old = date(2026, 12, 29)
    assert (await run(released, f"download daily-{old}")).output == ANSWERS["downloads"][
        f"daily-{old}"
    ]
    assert (await released.daily.maze(date(2026, 12, 31), "")).plain
    assert (await released.daily.maze(date(2027, 1, 1), "")).title == "The Undercroft"
