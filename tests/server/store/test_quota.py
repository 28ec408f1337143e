"""What is dropped to keep within the ceiling, and what never is."""

import random
from datetime import timedelta

import pytest

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import maps, quota, runs, saved_games, scores
from mazehall.server.store.quota import Account
from mazehall.server.store.runs import Participant
from mazehall.server.store.saved_games import Slot
from tests.server.store.helpers import (
    ADA,
    BOB,
    DAY,
    HALL,
    begin_daily,
    corridor,
    daily_result,
    dump,
    game,
    guest,
    hold,
    play_round,
    solo,
    won,
)

SHARE = 80_000
SCHOOL, ELSEWHERE = (Account(f"192.0.2.{n}", SHARE * quota.SHARES) for n in (1, 2))
BIG = bytes(8000)


def kept(store, ids):
    return [bool(store.call(runs.load, id)) for id in ids]


def flood(store, account, count):
    return [
        solo(
            store, guest("x"), 1, map=corridor(9 + n), map_name="random", tape=BIG, account=account
        ).id
        for n in range(count)
    ]


def fill_for_good(store, account):
    with pytest.raises(Refusal) as refusal:
        for n in range(100):
            solo(
                store,
                guest(f"{account.address} {n}"),
                1,
                tape=BIG[: 8000 >> n // 7],
                account=account,
            )
    return str(refusal.value)


def test_a_flood_drops_only_what_its_own_address_can_spare(store):
    other = flood(store, ELSEWHERE, 1)
    superseded, best = (solo(store, ADA, ms, account=SCHOOL).id for ms in (900, 800))
    slower, guests = (
        solo(store, ADA, 950, account=SCHOOL).id,
        solo(store, guest("eve"), 1, account=SCHOOL).id,
    )
    day, round = (
        daily_result(store, BOB, 1, account=SCHOOL).id,
        play_round(store, ADA, account=SCHOOL),
    )
    flooded = flood(store, SCHOOL, 12)
    assert all(kept(store, [*other, best, guests, day, round, flooded[-1]]))
    assert not any(kept(store, [superseded, slower, flooded[0]]))
    assert store.call(maps.load, corridor(10).digest) is None
    assert store.call(quota.used, SCHOOL.address) <= SHARE


def test_rounds_and_then_unranked_saved_games_go_last_and_wins_stay(store):
    round = play_round(store, won(ADA), tape=BIG, account=SCHOOL)
    hold(store, Slot(None, "CODE"), SCHOOL, tape=BIG)
    begin_daily(store, BOB, account=SCHOOL)
    assert "share" in fill_for_good(store, SCHOOL)
    assert kept(store, [round]) == [False]
    assert store.call(scores.wins, "race", 9) == [(1, "ada", False, 1, 1)]
    ranked = Slot(BOB.fingerprint, day=DAY)
    assert list(store.call(saved_games.load, [Slot(None, "CODE"), ranked], 0)) == [ranked]


def test_a_full_share_refuses_new_runs_but_not_a_better_best_nor_the_daily(store):
    solo(store, ADA, 900, account=SCHOOL)
    fill_for_good(store, SCHOOL)
    before = dump(store, ["runs", "bests", "usage"])
    with pytest.raises(Refusal, match="Your address has used up its share"):
        solo(store, guest("late"), 1, tape=BIG, account=SCHOOL)
    assert dump(store, before) == before
    assert solo(store, ADA, 800, account=SCHOOL).best
    assert daily_result(store, BOB, 1, account=SCHOOL).best
    assert solo(store, guest("late"), 1, account=ELSEWHERE).best


def test_a_ranked_attempt_that_has_begun_always_has_room_for_its_result(store):
    begin_daily(store, ADA, account=SCHOOL)
    with pytest.raises(Refusal, match="share"):
        for n in range(20):
            begin_daily(store, Participant("", f"key {n}"), account=SCHOOL)
    fill_for_good(store, ELSEWHERE)
    assert solo(store, ADA, 1, day=DAY, tape=bytes(6000), account=ELSEWHERE).best


def test_many_addresses_meet_the_ceiling(store, monkeypatch):
    monkeypatch.setattr(quota, "SHARES", 2)
    first, second, third = (Account(address, 2 * SHARE) for address in "abc")
    spare = flood(store, first, 3)
    fill_for_good(store, second)
    fill_for_good(store, third)
    assert not any(kept(store, spare))
    assert fill_for_good(store, first) == "The server's storage is full."
    assert store.call(quota.used) <= 2 * SHARE


def test_the_accounts_agree_with_the_rows_whatever_happens(store):
    dice = random.Random(1)
    for n in range(80):
        account, map = dice.choice([SCHOOL, ELSEWHERE]), corridor(dice.randint(1, 9))
        tape, slot = bytes(dice.randrange(20_000)), Slot(None, dice.choice("AB"))
        match n % 4:
            case 0:
                hold(store, slot, account, map, tape=tape)
            case 1:
                store.call(saved_games.remove, slot)
            case _:
                solo(store, guest("x"), 1, map=map, map_name="random", tape=tape, account=account)

    def ask(query):
        return {tuple(row) for row in store.call(lambda c: c.exec_driver_sql(query).all())}

    rows = "(SELECT address, size, digest FROM runs UNION ALL "
    rows += "SELECT address, size, digest FROM saved_games) AS charged"
    charged = ask(f"SELECT address, sum(size) FROM {rows} GROUP BY address")
    assert ask("SELECT * FROM usage") == charged | {("*", sum(size for _, size in charged))}
    assert ask("SELECT digest FROM maps") == ask(f"SELECT digest FROM {rows}")


def test_saved_games_expire_and_give_their_room_back(store):
    hold(store, slot := Slot(ADA.fingerprint), time=5.0)
    assert store.call(saved_games.load, [slot, Slot(BOB.fingerprint)], 904) == {slot: game()}
    assert store.call(saved_games.load, [slot], 905) == {}
    store.call(saved_games.beat, 905)
    assert not any(dump(store, ["saved_games", "usage", "maps"]).values())


def test_clocks_skip_only_the_time_for_which_the_server_was_down(store):
    hold(store, slot := Slot(None, "CODE"), time=5.0)
    store.call(saved_games.beat, 100)
    store.call(saved_games.skip_downtime, 110, 15)
    store.call(saved_games.skip_downtime, 5110, 15)
    (later,) = store.call(saved_games.load, [slot], 5110).values()
    assert (later.began, later.expires) == (game().began + 5000, game().expires + 5000)


def test_a_checkpoint_never_brings_an_attempt_back(store):
    begin_daily(store, ADA)
    slot = Slot(ADA.fingerprint, day=DAY)
    for tape in (b"short", bytes(20_000)):
        store.call(saved_games.checkpoint, slot, game(tape), HALL, SCHOOL)
        assert store.call(saved_games.load, [slot], 0) == {slot: game(tape)}
    store.call(saved_games.remove, slot)
    store.call(saved_games.checkpoint, slot, game(), HALL, SCHOOL)
    assert store.call(saved_games.load, [slot], 0) == {}


def test_old_daily_attempts_are_cleared_away(store):
    for days in range(4):
        begin_daily(store, ADA, DAY + timedelta(days))
    assert len(dump(store)["daily_attempts"]) == 2
