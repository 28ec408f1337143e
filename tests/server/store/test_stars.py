import pytest
from sqlalchemy import delete

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import arrivals, players, quota, stars, tables, usage
from mazehall.server.store.quota import Account
from tests.server.store.helpers import ADA, BOB, HOME, dump, solo, together


def award(store, who, level, earned, account=HOME):
    store.call(stars.award, who.fingerprint, level, earned, account, 1.0)


def test_stars_add_up_and_are_each_players_own(store):
    together(lambda n: award(store, ADA, "level.a", 1 | 2 << n % 2), 4)
    award(store, ADA, "level.b", 1)
    award(store, BOB, "level.a", 5)
    assert store.call(stars.of_key, ADA.fingerprint) == {"level.a": 7, "level.b": 1}
    assert store.call(stars.of_key, BOB.fingerprint) == {"level.a": 5}
    assert store.call(stars.of_key, None) == store.call(stars.of_key, "SHA256:eve") == {}


def test_stars_outlast_runs_follow_every_key_and_go_with_their_player(store):
    solo(store, ADA, 900)
    award(store, ADA, "level.a", 3)
    assert store.call(usage.delete_some, HOME.address, 0)
    second = {
        "fingerprint": "SHA256:laptop",
        "player_id": store.call(players.id_of, ADA.fingerprint),
    }
    store.call(lambda db: db.execute(tables.player_keys.insert(), second))
    assert store.call(stars.of_key, "SHA256:laptop") == {"level.a": 3}
    store.call(lambda db: db.execute(delete(tables.players)))
    assert dump(store, ["stars"]) == {"stars": []}


def test_a_level_is_charged_for_once_and_a_full_share_takes_no_new_one(store):
    first = quota.PLAYER_OVERHEAD + quota.TALLY_OVERHEAD
    small = Account(HOME.address, int((first + 100) / quota.BESTS_PART) * quota.SHARES)
    award(store, ADA, "level.a", 1, small)
    assert not store.call(players.is_newcomer, store.call(players.id_of, ADA.fingerprint))
    with pytest.raises(Refusal, match="no room"):
        award(store, ADA, "level.b", 1, small)
    award(store, ADA, "level.a", 5, small)
    assert store.call(stars.of_key, ADA.fingerprint) == {"level.a": 5}
    assert store.call(quota.used) == first


def test_an_arriving_keys_stars_are_worth_reading(store):
    key = "SHA256:arriving"
    assert store.call(arrivals.of_key, key) == (None, (False, False))
    player = store.call(players.enrol, key, "192.0.2.1", 0)
    assert store.call(arrivals.of_key, key) == (player, (False, False))
    store.call(stars.award, key, "level-1", 1, HOME, 0)
    assert store.call(arrivals.of_key, key)[1] == arrivals.Traces(games=False, achievements=True)
