"""What is dropped to keep within the ceiling, and what never is."""

import random
from datetime import timedelta

import pytest

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import maps, players, quota, runs, saved_games, scores
from mazehall.server.store.quota import Account, Kind
from mazehall.server.store.runs import Participant
from mazehall.server.store.saved_games import Slot
from tests.server.store.helpers import (
    ADA,
    BOB,
    DAY,
    HALL,
    HOME,
    begin_daily,
    corridor,
    daily_result,
    dump,
    game,
    guest,
    hold,
    name,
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


def key(label):
    return Participant(label, f"key of {label}")


def fill_for_good(store, account):
    """Stores new keys' bests, smaller and smaller, until not even a name has room."""
    for size in (8000, 0):
        with pytest.raises(Refusal) as refusal:
            for n in range(100):
                who = key(f"{account.address} {size} {n}")
                solo(store, who, 1, tape=bytes(size), account=account)
    for n in range(3):
        solo(store, key(f"{account.address} {n}"), 1, ranked=False, account=account)
    return str(refusal.value)


def open_dailies(store, account):
    """Begins ranked attempts with new keys, until one is refused."""
    with pytest.raises(Refusal, match="share of the server's storage for new keys"):
        for n in range(20):
            begin_daily(store, key(f"opener {n}"), account=account)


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
    hold(store, unranked := Slot(None, "CODE"), SCHOOL, tape=BIG)
    begin_daily(store, BOB, account=SCHOOL)
    slots = [unranked, ranked := Slot(BOB.fingerprint, day=DAY)]
    flood(store, SCHOOL, 12)
    assert kept(store, [round]) == [True]
    solo(store, ADA, 1, ranked=False, tape=bytes(55_000), account=SCHOOL)
    assert (kept(store, [round]), len(store.call(saved_games.load, slots, 0))) == ([False], 2)
    solo(store, ADA, 1, ranked=False, tape=bytes(65_000), account=SCHOOL)
    assert list(store.call(saved_games.load, slots, 0)) == [ranked]
    assert store.call(scores.wins, "race", 9) == [(1, "ada", False, 1, 1)]


def test_guests_bests_last_only_within_their_part_and_lock_nobody_out(store):
    saved = [solo(store, guest(f"n{n}"), 1, tape=bytes(3000), account=SCHOOL) for n in range(30)]
    assert all(one.best for one in saved)
    assert kept(store, [saved[n].id for n in (0, 3, 4, 29)]) == [True, True, False, True]
    assert store.call(quota.held, SCHOOL.address)[Kind.GUESTS] <= SHARE / 4
    improved = solo(store, guest("n0"), 0, tape=bytes(3000), account=SCHOOL)
    own = solo(store, ADA, 900, tape=BIG, account=SCHOOL)
    assert daily_result(store, BOB, 1, account=SCHOOL).best
    flood(store, SCHOOL, 12)
    assert all(kept(store, [improved.id, own.id]))


def test_guests_wins_are_counted_only_within_their_part(store):
    play_round(store, won(guest("eve")), account=SCHOOL)
    for n in range(4):
        play_round(store, *(guest(f"{n} {seat}") for seat in range(32)), account=SCHOOL)
    assert store.call(quota.held, SCHOOL.address)[Kind.GUESTS] <= SHARE / 4
    round = play_round(store, won(guest("late")), won(guest("eve")), won(ADA), account=SCHOOL)
    assert kept(store, [round]) == [True]
    assert store.call(scores.wins, "race", 9) == [(1, "eve", True, 2, 2), (2, "ada", False, 1, 1)]


def test_a_full_share_refuses_new_bests_but_not_a_better_best_nor_the_daily(store):
    solo(store, ADA, 900, account=SCHOOL)
    fill_for_good(store, SCHOOL)
    before = dump(store, ["runs", "bests", "usage"])
    for who in (BOB, ADA):
        with pytest.raises(Refusal, match="Your address has used up its share"):
            solo(store, who, 1, tape=BIG, account=SCHOOL)
    assert dump(store, before) == before
    assert solo(store, ADA, 800, account=SCHOOL).best
    assert daily_result(store, BOB, 1, account=SCHOOL).best
    assert solo(store, key("late"), 1, account=ELSEWHERE).best


def test_saved_games_and_droppable_runs_fit_when_every_lasting_part_is_full(store):
    solo(store, ADA, 900, account=SCHOOL)
    fill_for_good(store, SCHOOL)
    open_dailies(store, SCHOOL)
    with pytest.raises(Refusal, match="share"):
        for days in range(20):
            daily_result(store, ADA, 1, DAY + timedelta(days), SCHOOL)
    hold(store, slot := Slot(BOB.fingerprint), SCHOOL, tape=bytes(3000))
    ids = [
        solo(store, who, 1, map_name="random", account=SCHOOL).id
        for who in (ADA, BOB, guest("eve"))
    ]
    ids.append(play_round(store, ADA, BOB, guest("eve"), account=SCHOOL))
    assert all(kept(store, ids)) and store.call(saved_games.load, [slot], 0)
    assert store.call(quota.used, SCHOOL.address) <= SHARE


def test_a_key_whose_name_had_no_room_is_forgotten_with_its_scores(store, monkeypatch):
    fill_for_good(store, SCHOOL)
    run = solo(store, BOB, 1, map_name="random", account=SCHOOL).id
    assert kept(store, [run]) == [True]
    monkeypatch.setattr(players, "MAX_NEWCOMERS_PER_ADDRESS", 1)
    name(store, "newer", "newer")
    assert store.call(players.get, BOB.fingerprint) is None
    assert (kept(store, [run]), store.call(scores.board, "random", HALL, "maze", 9)) == (
        [False],
        [],
    )


def test_new_keys_that_open_the_daily_leave_room_for_bests_and_for_other_players(store):
    solo(store, ADA, 900, account=SCHOOL)
    open_dailies(store, SCHOOL)
    assert solo(store, BOB, 900, tape=BIG, account=SCHOOL).best
    fill_for_good(store, SCHOOL)
    assert begin_daily(store, ADA, account=SCHOOL)


def test_new_keys_that_finish_the_daily_leave_room_for_other_players(store):
    solo(store, ADA, 900, account=SCHOOL)
    with pytest.raises(Refusal, match="new keys"):
        for n in range(100):
            daily_result(store, key(f"new {n}"), 1, account=SCHOOL)
    assert begin_daily(store, ADA, account=SCHOOL)


def test_a_ranked_attempt_that_has_begun_always_has_room_for_its_result(store):
    begin_daily(store, ADA, account=SCHOOL)
    open_dailies(store, SCHOOL)
    fill_for_good(store, SCHOOL)
    fill_for_good(store, ELSEWHERE)
    lowered = ELSEWHERE._replace(ceiling=1000)
    assert solo(store, ADA, 1, day=DAY, tape=bytes(6000), account=lowered).best


def test_many_addresses_meet_the_ceiling(store, monkeypatch):
    monkeypatch.setattr(quota, "SHARES", 2)
    first, second, third = (Account(address, 2 * SHARE) for address in "abc")
    spare = flood(store, first, 8)
    fill_for_good(store, second)
    fill_for_good(store, third)
    assert kept(store, [spare[0], spare[-1]]) == [False, True]
    assert fill_for_good(store, first) == "The server's storage is full."
    assert all(kept(store, flood(store, first, 1)))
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
            case 2:
                solo(store, guest(slot.code), 100 - n, tape=tape, account=account)
            case _:
                solo(store, guest("x"), 1, map=map, map_name="random", tape=tape, account=account)

    def ask(query):
        return {tuple(row) for row in store.call(lambda c: c.exec_driver_sql(query).all())}

    rows = "(SELECT address, kind, size, digest FROM runs UNION ALL "
    rows += "SELECT address, kind, size, digest FROM saved_games) AS charged"
    charged = ask(f"SELECT address, kind, sum(size) FROM {rows} GROUP BY address, kind")
    charged |= ask(f"SELECT '*', kind, sum(size) FROM {rows} GROUP BY kind")
    assert ask("SELECT * FROM usage") == charged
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
        store.call(saved_games.checkpoint, slot, game(tape), HALL, HOME)
        assert store.call(saved_games.load, [slot], 0) == {slot: game(tape)}
    store.call(saved_games.remove, slot)
    store.call(saved_games.checkpoint, slot, game(), HALL, SCHOOL)
    assert store.call(saved_games.load, [slot], 0) == {}


def test_old_daily_attempts_are_cleared_away(store):
    for days in range(4):
        begin_daily(store, ADA, DAY + timedelta(days))
    assert len(dump(store)["daily_attempts"]) == 2
