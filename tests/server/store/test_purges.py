import time

import pytest

from mazehall.server.store import (
    daily,
    maps,
    moderation,
    purges,
    quota,
    records,
    runs,
    scores,
    tables,
)
from mazehall.server.store.entrants import NOBODY
from mazehall.server.store.moderation import Ban
from mazehall.server.store.quota import Kind
from tests.server.store.helpers import (
    ADA,
    BOB,
    BOT,
    DAY,
    HALL,
    HOME,
    corridor,
    daily_result,
    dump,
    guest,
    owner,
    play_round,
    purge,
    solo,
    upload,
    won,
)

AWAY = HOME._replace(address="198.51.100.7")


def board(store, limit=10, viewer=""):
    rows = store.call(scores.board, "hall", HALL, "maze", limit, viewer)
    return [(row.place, row.name, row.ms) for row in rows]


def wins(store, limit=10, viewer=""):
    return [
        (w.place, w.name, w.wins, w.rounds) for w in store.call(scores.wins, "race", limit, viewer)
    ]


def in_public(store, ids):
    """The names on each public surface."""
    loaded = [run for id in ids if (run := store.call(runs.load, id))]
    rounds = store.call(scores.latest_rounds, "race", 10)
    return {
        "board": {row[1] for row in board(store)},
        "daily": {row.name for row in store.call(daily.board, DAY, 10)},
        "wins": {row[1] for row in wins(store)},
        "records": {row.name for row in store.call(records.latest, lambda _: True, 10)},
        "rounds": {one.name for round in rounds for one in round.entrants},
        "replays": {one.name for run in loaded for one in run.entrants},
    }


@pytest.mark.parametrize("how", ["name", "address", "runs", "ban"])
def test_what_is_hidden_is_on_no_surface_and_comes_back_as_it_was(store, how, monkeypatch):
    troll = BOB._replace(address=AWAY.address)
    own = [
        solo(store, BOB, 500, account=AWAY).id,
        solo(store, BOB, 100, account=AWAY).id,
        daily_result(store, BOB, 100, account=AWAY).id,
        play_round(store, won(troll), BOT),
    ]
    ids = [*own, solo(store, ADA, 900).id, daily_result(store, ADA, 900).id]
    ids += [play_round(store, won(ADA), BOT)]
    ids += [] if how == "runs" else [play_round(store, won(troll), ADA)]
    before, rows = in_public(store, ids), dump(store, ["bests", "tallies", "runs", "usage"])
    assert all("bob" in names for names in before.values())
    selections = {
        "name": [purges.of_owners([owner(store, BOB)])],
        "address": [purges.of_address(AWAY.address, 0)],
        "runs": [purges.of_run(id) for id in own[::-1]],
        "ban": [],
    }[how]
    until = time.time() + 60
    if how == "ban":
        store.call(moderation.ban, [Ban(BOB.fingerprint, "", "", until, "", 1, owner(store, BOB))])
    for selection in selections:
        purge(store, selection)
    for surface, names in in_public(store, ids).items():
        assert names - {NOBODY, BOT.name} == {"ada"}, surface
    assert not any(store.call(runs.load, id) for id in own)
    assert solo(store, ADA, 950, token="again")[1:3] == (1, 1)
    store.call(quota.release, tables.runs, tables.runs.c.token == "again")
    for selection in selections:
        purge(store, selection, purged=False)
    monkeypatch.setattr(time, "time", lambda: until)
    assert in_public(store, ids) == before
    assert dump(store, rows) == rows


def test_the_next_best_takes_the_place_of_a_purged_run_and_lasts(store):
    solo(store, ADA, 900)
    lasting = store.call(quota.held)[Kind.PLAYERS]
    pasted = purges.of_run(solo(store, ADA, 100).id)
    purge(store, pasted)
    assert board(store) == [(1, "ada", 900)]
    assert store.call(quota.held)[Kind.DROPPABLE] == 0
    assert solo(store, ADA, 800).best
    purge(store, pasted, purged=False)
    assert board(store) == [(1, "ada", 100)]
    assert store.call(quota.held)[Kind.PLAYERS] == lasting


def test_undoing_a_purge_leaves_narrower_ones(store):
    ids = [solo(store, ADA, 900).id, solo(store, ADA, 100).id]
    ids += [play_round(store, won(ADA), BOT) for _ in range(3)]
    store.call(quota.release, tables.runs, tables.runs.c.id == ids[-1])  # its win stays counted
    by_name = purges.of_owners([owner(store, ADA)])
    for selection in (purges.of_run(ids[1]), by_name, purges.of_run(ids[2])):
        purge(store, selection)
    assert board(store) == wins(store) == []
    purge(store, by_name, purged=False)
    assert (board(store), wins(store)) == ([(1, "ada", 900)], [(1, "ada", 2, 2)])


def test_a_classmate_can_be_left_out_of_a_purge_of_an_address_or_taken_out_of_it(store):
    solo(store, ADA, 900)
    eve = solo(store, guest("eve"), 800).id
    purge(store, purges.of_address(HOME.address, 0, guests_only=True))
    assert board(store) == [(1, "ada", 900)]
    purge(store, purges.of_address(HOME.address, 0))
    assert board(store) == []
    for selection in (purges.of_owners([owner(store, ADA)]), purges.of_run(eve)):
        purge(store, selection, purged=False)
    assert board(store) == [(1, "eve", 800), (2, "ada", 900)]


def test_a_purge_of_an_address_leaves_what_came_before_its_time(store):
    solo(store, ADA, 900)
    purge(store, purges.of_address(HOME.address, 5.5))
    assert board(store) == [(1, "ada", 900)]


def test_equals_share_a_place_and_a_viewer_sees_their_own_row(store):
    for name, ms in (("a1", 1), ("a2", 2), ("a3", 2), ("a4", 3), ("a5", 3)):
        solo(store, guest(name), ms)
        for _ in range(4 - ms):
            play_round(store, won(guest(name)))
    for listing in (board, wins):
        assert [row[0] for row in listing(store)] == [1, 2, 2, 4, 4]
        assert [row[:2] for row in listing(store, 2, "guest a5")] == [
            (1, "a1"),
            (2, "a2"),
            (4, "a5"),
        ]
        assert listing(store, 2, "guest a2") == listing(store, 2)


def test_a_takedown_lasts_until_restore_even_under_a_new_upload(store):
    def shown():
        listed = store.call(scores.latest_rounds, "race", 10)
        own = store.call(scores.personal, ADA.fingerprint, "", DAY).bests
        return {bool(store.call(runs.load, id)) for id in ids} | {bool(listed), bool(own)}

    upload(store, "hall", HALL)
    ids = solo(store, ADA, 900).id, play_round(store, ADA)
    twin = solo(store, BOB, 900, map_name="twin").id
    store.call(maps.remove, "hall")
    assert shown() == {False}
    assert store.call(runs.load, twin)
    upload(store, "hall", corridor(9))
    store.call(maps.remove, "hall")
    store.call(maps.restore, "hall")
    assert shown() == {False}
    store.call(maps.restore, "hall", 1)
    assert shown() == {True}
