"""Runs, and the boards that they make."""

from datetime import timedelta

import pytest

from mazehall.server.store import Refused, daily, maps, players, runs, scores
from tests.server.store.helpers import (
    ADA,
    BOB,
    BOT,
    DAY,
    HALL,
    corridor,
    dump,
    guest,
    play_round,
    solo,
    together,
    won,
)


def board(store, view="maze", limit=10):
    return [score[:5] for score in store.call(scores.board, HALL.digest, view, limit)]


def test_a_run_loads_with_all_that_a_replay_needs(store):
    alone = solo(store, ADA, 2**40, tape=b"\0\xff", day=DAY).id
    seats = (BOT, won(guest("eve")), ADA)
    shared = play_round(store, *seats)
    place = (HALL.digest, "hall", "maze")
    assert [store.call(runs.load, id) for id in (alone, shared)] == [
        (alone, *place, None, (ADA,), 2**40, 9, 1, b"\0\xff", "sum", DAY, 5.0),
        (shared, *place, "race", seats, 0, 0, 1, b"r", "sum", None, 5.0),
    ]
    assert store.call(maps.load, HALL.digest) == HALL
    assert [store.call(runs.load, id) for id in (-1, shared + 1, 2**40, 10**30)] == [None] * 4


def test_a_board_has_each_players_best_by_time_then_steps(store):
    assert solo(store, ADA, 900)[1:] == (1, 1, True, None)
    assert solo(store, BOB, 900)[1:] == (2, 2, True, None)
    assert solo(store, BOB, 900, steps=8)[1:] == (1, 2, True, 900)
    assert solo(store, ADA, 900)[1:] == (2, 2, False, 900)
    assert solo(store, ADA, 950, steps=1)[1:] == (2, 2, False, 900)
    assert solo(store, ADA, 100, view="dungeon")[1:] == (1, 1, True, None)
    assert solo(store, ADA, 100, map=corridor(7))[1:] == (1, 1, True, None)
    assert board(store) == [(1, "bob", False, 900, 8), (2, "ada", False, 900, 9)]
    assert board(store, limit=1) == board(store)[:1]


def test_keys_show_their_current_name_and_never_merge_with_guests(store):
    own = solo(store, ADA, 900).id
    solo(store, guest("ada"), 800)
    guests = solo(store, guest("ADA"), 700).id
    store.call(players.name, ADA.fingerprint, "countess", 6.0, chosen=True)
    assert board(store) == [(1, "ADA", True, 700, 9), (2, "countess", False, 900, 9)]
    asked = [(ADA.fingerprint, "any"), (None, "Ada"), (BOB.fingerprint, "ada")]
    assert [store.call(scores.best, HALL.digest, "maze", *who) for who in asked] == [
        (2, "countess", False, 900, 9, own),
        (1, "ADA", True, 700, 9, guests),
        None,
    ]


def test_unranked_runs_and_bots_are_stored_but_on_no_board(store):
    for saved in (solo(store, ADA, 1, ranked=False), solo(store, BOT, 1)):
        assert saved[1:] == (0, 0, False, None)
        assert store.call(runs.load, saved.id).ms == 1
    assert board(store) == []


@pytest.mark.parametrize("entrant", [ADA, guest("eve")])
def test_a_token_counts_once(store, entrant):
    solo(store, entrant, 900)
    (saved,) = set(together(lambda _: solo(store, entrant, 800, token="run")))
    assert saved[1:] == (1, 1, True, 900)
    assert len(set(together(lambda _: play_round(store, won(entrant), token="round")))) == 1
    assert store.call(scores.wins, "race", 9)[0][3:] == (1, 1)
    assert len(dump(store)["runs"]) == 3


def test_the_best_of_runs_saved_at_once_is_kept(store):
    together(lambda n: solo(store, ADA, 100 + n))
    assert board(store) == [(1, "ada", False, 100, 9)]


def test_an_overlong_recording_is_refused(store):
    tape = bytes(runs.MAX_RECORDING + 1)
    with pytest.raises(Refused, match="too long"):
        solo(store, ADA, 900, tape=tape)
    with pytest.raises(Refused, match="too long"):
        play_round(store, ADA, tape=tape)
    assert not any(dump(store).values())


def test_wins_are_counted_by_mode_without_bots(store):
    eve = guest("eve")
    play_round(store, won(ADA), ADA, BOB, BOT)
    second = play_round(store, ADA, won(BOT), BOB)
    third = play_round(store, won(eve), BOB)
    play_round(store, won(BOB), won(ADA), mode="minotaur")
    store.call(players.name, ADA.fingerprint, "countess", 6.0, chosen=True)
    assert store.call(scores.wins, "race", 9) == [
        (1, "eve", True, 1, 1),
        (2, "countess", False, 1, 2),
    ]
    latest = store.call(scores.latest_rounds, "race", 2)
    assert [(r.id, r.map_name, r.winners, r.time) for r in latest] == [
        (third, "hall", ("eve",), 5.0),
        (second, "hall", ("moss",), 5.0),
    ]


def test_a_private_round_counts_but_is_unlisted_and_needs_its_code(store):
    public, private = play_round(store, ADA), play_round(store, won(ADA), code="SESAME")
    assert [one.id for one in store.call(scores.latest_rounds, "race", 9)] == [public]
    found = [bool(store.call(runs.load, private, code)) for code in ("", "BARLEY", "sesame")]
    assert found == [False, False, True]
    assert store.call(scores.wins, "race", 9) == [(1, "ada", False, 1, 2)]


def test_rounds_that_share_players_are_all_counted(store):
    fields = [(won(ADA), BOB), (BOB, won(ADA)), (guest("eve"), won(ADA))]
    together(lambda n: [play_round(store, *fields[n % 3]) for _ in range(4)])
    assert store.call(scores.wins, "race", 9) == [(1, "ada", False, 24, 24)]


def test_only_the_first_attempt_at_a_daily_maze_counts(store):
    key, tomorrow = ADA.fingerprint, DAY + timedelta(1)
    assert sum(together(lambda _: store.call(daily.attempt, DAY, key, 1.0))) == 1
    assert [store.call(daily.played, day, key) for day in (DAY, tomorrow)] == [True, False]
    assert store.call(daily.board, DAY, 9) == []
    solo(store, BOB, 800, day=DAY)
    assert solo(store, ADA, 900, day=DAY)[1:] == (2, 2, True, None)
    assert not solo(store, ADA, 100, day=DAY).best
    assert not solo(store, guest("eve"), 100, day=DAY).best
    assert [(s.name, s.ms) for s in store.call(daily.board, DAY, 9)] == [("bob", 800), ("ada", 900)]
    assert board(store) == store.call(daily.board, tomorrow, 9) == []


def test_a_personal_page(store):
    def page(days_later):
        return store.call(scores.personal, ADA.fingerprint, "ada", DAY + timedelta(days_later))

    assert page(0) == ([], {}, {}, 0, 0)
    solo(store, ADA, 900)
    older, newer = solo(store, ADA, 800).id, solo(store, ADA, 700, view="dungeon").id
    solo(store, guest("ada"), 100)
    play_round(store, won(ADA))
    play_round(store, ADA, mode="tag")
    for days_ago in (0, 1, 3, 4, 5):
        solo(store, ADA, 500, day=DAY - timedelta(days_ago))
    assert page(0) == (
        [("hall", "dungeon", 700, 9, 3, newer), ("hall", "maze", 800, 9, 3, older)],
        {"race": 1, "tag": 0},
        {"race": 1, "tag": 1},
        2,
        3,
    )
    assert [page(days).streak for days in (1, 2)] == [2, 0]
