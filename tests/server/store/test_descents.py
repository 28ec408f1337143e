import time
from datetime import timedelta

import pytest

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import (
    accounts,
    descent_tries,
    descents,
    moderation,
    purges,
    quota,
    saved_descents,
)
from mazehall.server.store.descent_tries import TryState
from mazehall.server.store.moderation import Ban
from mazehall.server.store.quota import Account, Kind
from mazehall.server.store.runs import Participant
from mazehall.server.store.saved_descents import RESERVE, DescentOwner
from tests.server.store.helpers import (
    ADA,
    BOB,
    DAY,
    HALL,
    HOME,
    begin_descent,
    end_descent,
    guest,
    link,
    purge,
)

SPARE = Participant("spare", "SHA256:spare")


def played(store, who, score, day=None, now=1.0):
    return end_descent(store, who, begin_descent(store, who, day, now=now), score)


def board(store, day=None, limit=50, viewer=""):
    rows = store.call(descents.top, descents.board_of(day), limit, viewer)
    return [(row.place, row.score) for row in rows]


def state(store, who):
    return store.call(descent_tries.state, who.fingerprint, DAY, 9.0)


def test_a_board_has_each_players_best_that_is_public(store):
    best = [played(store, ADA, score) for score in (100, 300, 200)][1]
    bob, eve = played(store, BOB, 300), played(store, guest("eve"), 50)
    end_descent(store, BOB, begin_descent(store, BOB, ranked=False), 900)
    assert board(store) == [(1, 300), (1, 300), (3, 50)]
    assert board(store, limit=1, viewer=eve.owner) == [(1, 300), (3, 50)]
    assert store.call(quota.held)[Kind.DROPPABLE] < 4 * RESERVE
    purge(store, purges.of_run(best.id))
    assert board(store) == [(1, 300), (2, 200), (3, 50)]
    ban = Ban(BOB.fingerprint, "", "", None, "root", time.time(), owner=bob.owner)
    store.call(moderation.ban, [ban])
    assert board(store) == [(1, 200), (2, 50)]
    assert store.call(descents.record).ending.score == 200
    assert bob.owner not in {one.owner for one in store.call(descents.deaths, HALL.digest, 1)}


def test_only_the_latest_holder_writes_and_a_result_is_stored_once(store):
    old = begin_descent(store, ADA)
    assert not begin_descent(store, ADA)
    assert not store.call(saved_descents.take, old._replace(recording=b"stale"), "second")
    assert store.call(saved_descents.take, old, "second")
    assert not store.call(saved_descents.checkpoint, old, HOME.ceiling)
    with pytest.raises(Refusal):
        end_descent(store, ADA, old, 1)
    new = old._replace(holder="second", recording=bytes(2 * RESERVE))
    assert store.call(saved_descents.checkpoint, new, HOME.ceiling)
    assert store.call(quota.used) > 2 * RESERVE
    assert end_descent(store, ADA, new, 1) == end_descent(store, ADA, new, 1)
    assert not store.call(saved_descents.checkpoint, new, HOME.ceiling)
    assert store.call(quota.used) < RESERVE


def test_waiting_runs_stay_within_a_share_and_expire(store):
    small = Account("192.0.2.9", quota.SHARES * 10 * RESERVE)
    daily = begin_descent(store, ADA, DAY, account=small)
    for number in range(15):
        begin_descent(store, guest(f"code{number}"), account=small)
    assert store.call(quota.used) == 10 * RESERVE
    assert store.call(saved_descents.waiting, DescentOwner(ADA.fingerprint), 1.0) == [daily]
    store.call(saved_descents.sweep, 3e9)
    assert store.call(quota.used) == 0


def test_no_key_sheds_its_try(store):
    run = begin_descent(store, ADA, DAY)
    link(store, ADA, SPARE)
    assert state(store, SPARE) is TryState.OPEN
    store.call(accounts.unlink, ADA.fingerprint, SPARE.fingerprint, HOME.address, 7.0)
    assert state(store, SPARE) is TryState.OPEN_ELSEWHERE and not begin_descent(store, SPARE, DAY)
    end_descent(store, ADA, run, 100)
    store.call(accounts.forget, ADA.fingerprint, HOME.address, 8.0)
    assert (state(store, ADA), state(store, SPARE)) == (TryState.OVER, TryState.OVER)
    assert board(store, DAY) == [] and not begin_descent(store, ADA, DAY)
    assert begin_descent(store, ADA, DAY + timedelta(1))


@pytest.mark.parametrize("ended", [True, False])
def test_linking_keeps_the_first_try_and_every_ordinary_run(store, ended):
    played(store, BOB, 100, DAY, now=1.0)
    later = begin_descent(store, ADA, DAY, now=2.0)
    if ended:
        end_descent(store, ADA, later, 900)
    ordinary = {begin_descent(store, who) for who in (ADA, BOB)}
    link(store, ADA, BOB)
    assert board(store, DAY) == [(1, 100)] and state(store, ADA) is TryState.OVER
    assert set(store.call(saved_descents.waiting, DescentOwner(BOB.fingerprint), 9.0)) == ordinary
