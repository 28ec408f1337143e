import random
from collections import Counter

import pytest

from mazehall.server.store import guests, maps, runs, scores
from tests.server.store.helpers import (
    ADA,
    BOB,
    BOT,
    HALL,
    corridor,
    dump,
    guest,
    play_round,
    solo,
    together,
    upload,
    won,
)


@pytest.fixture
def limit(monkeypatch):
    return lambda **limits: [monkeypatch.setattr(guests, *pair) for pair in limits.items()]


def kept(store, ids):
    return [id for id in ids if store.call(runs.load, id)]


def test_the_least_valuable_runs_go_first(store, limit):
    limit(MAX_RUNS=6, _LEADERS=1)
    leading = solo(store, guest("eve"), 100).id
    solo(store, ADA, 200)
    beaten = solo(store, guest("fay"), 900).id
    placed = solo(store, guest("fay"), 800).id
    uncontested = solo(store, guest("gus"), 100, map=corridor(9)).id
    shared = play_round(store, won(guest("gus")), BOT)
    unranked = solo(store, guest("gus"), 100, ranked=False).id
    order = [beaten, unranked, shared, uncontested, placed, leading]
    for step in range(1, 6):
        assert kept(store, order) == order[step - 1 :]
        limit(_LEADERS=10)
        solo(store, guest(f"new{step}"), 1000, now=6.0)
    assert kept(store, order) == [leading]
    assert store.call(scores.wins, "race", 9) == []
    assert store.call(scores.best, HALL.digest, "maze", None, "fay") is None
    assert store.call(maps.load, corridor(9).digest) is None


def test_keyed_runs_and_the_maps_that_others_need_are_never_dropped(store, limit):
    limit(MAX_BYTES=0)
    uploaded, played, generated = corridor(1), corridor(2), corridor(3)
    upload(store, "crypt", uploaded)
    ids = [solo(store, ADA, 900, map=played).id, play_round(store, ADA, guest("eve"), map=played)]
    visited = (uploaded, played, generated, corridor(4))
    dropped = [solo(store, guest("eve"), 1, map=map).id for map in visited]
    assert kept(store, ids + dropped) == [*ids, dropped[-1]]
    loaded = [store.call(maps.load, map.digest) for map in visited]
    assert loaded == [uploaded, played, None, corridor(4)]


@pytest.mark.parametrize("limits", [{"MAX_RUNS": 8}, {"MAX_BYTES": 2500}], ids=str)
def test_the_accounts_and_boards_agree_with_the_runs_after_a_crowd(store, limit, limits):
    limit(**limits)
    people = [ADA, BOB, *map(guest, ("eve", "fay", "gus", "hal"))]

    def play(seed):
        dice = random.Random(seed)
        for _ in range(15):
            where = {"map": corridor(dice.randint(1, 9)), "tape": bytes(dice.randrange(400))}
            if dice.random() < 0.3:
                winner, loser = dice.sample(people, 2)
                play_round(store, won(winner), loser, **where)
            else:
                solo(store, dice.choice(people), dice.randrange(1000), **where)

    together(play)
    rows = dump(store)
    stored = [store.call(runs.load, row[0]) for row in rows["runs"]]
    theirs = [run for run in stored if not any(seat.fingerprint for seat in run.entrants)]
    sizes = {row[0]: len(row[-1]) for row in rows["maps"]}
    size = sum(len(run.recording) for run in theirs)
    size += sum(sizes[digest] for digest in {run.digest for run in theirs})
    assert rows["guest_usage"] == [(1, len(theirs), size)]
    assert len(theirs) <= guests.MAX_RUNS
    assert size <= guests.MAX_BYTES
    assert sizes.keys() == {run.digest for run in stored}
    seats = [seat for run in stored if run.mode for seat in run.entrants]
    wins, rounds = Counter(s.name for s in seats if s.won), Counter(s.name for s in seats)
    counted = {row.name: (row.wins, row.rounds) for row in store.call(scores.wins, "race", 9)}
    assert counted == {name: (wins[name], rounds[name]) for name in wins}


def test_a_map_is_not_dropped_from_under_a_run_that_is_being_saved(store, limit):
    limit(MAX_RUNS=1)
    halls = [corridor(length) for length in (1, 2, 3)]
    together(lambda n: [solo(store, guest("eve"), 1, map=halls[n * i % 3]) for i in range(20)])
    rows = dump(store)
    assert (len(rows["runs"]), len(rows["maps"])) == (1, 1)
