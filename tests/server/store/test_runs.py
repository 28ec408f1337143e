"""Runs, and the boards that they make."""

from datetime import timedelta

import pytest

from mazehall.maps import build
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import daily, maps, players, runs, scores, sql, tables
from tests.server.store.helpers import (
    ADA,
    BOB,
    BOT,
    DAY,
    HALL,
    begin_daily,
    corridor,
    daily_result,
    dump,
    guest,
    name,
    play_round,
    solo,
    together,
    won,
)


def board(store, view="maze", limit=10, map_name="hall", map=HALL):
    return [score[:5] for score in store.call(scores.board, map_name, map, view, limit)]


def test_a_run_loads_with_all_that_a_replay_needs(store):
    alone = solo(store, ADA, 2**40, tape=b"\0\xff").id
    shared = play_round(store, BOT, won(guest("eve")), ADA)
    ada = ("ada", store.call(players.id_of, ADA.fingerprint), False, False)
    place, seats = (HALL.digest, "hall", "maze"), (BOT[:4], won(guest("eve"))[:4], ada)
    assert [store.call(runs.load, id) for id in (alone, shared)] == [
        (alone, *place, None, (ada,), 2**40, 9, 1, b"\0\xff", "sum", None, 5.0),
        (shared, *place, "race", seats, 0, 0, 1, b"r", "sum", None, 5.0),
    ]
    assert store.call(maps.load, HALL.digest) == HALL
    assert [store.call(runs.load, id) for id in (-1, shared + 1, 2**40, 10**30)] == [None] * 4


def test_a_board_has_each_players_best_by_time_then_steps(store):
    assert solo(store, ADA, 900)[1:] == (1, 1, True, None)
    assert solo(store, BOB, 900)[1:] == (1, 2, True, None)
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
    name(store, ADA.fingerprint, "countess")
    assert board(store) == [(1, "ADA", True, 700, 9), (2, "countess", False, 900, 9)]
    asked = [(ADA.fingerprint, "any"), (None, "Ada"), (BOB.fingerprint, "ada")]
    assert [store.call(scores.best, "hall", HALL, "maze", *who) for who in asked] == [
        (2, "countess", False, 900, 9, own),
        (1, "ADA", True, 700, 9, guests),
        None,
    ]


def test_a_board_belongs_to_a_name_and_to_what_affects_play(store):
    solo(store, ADA, 900)
    decorated = build.dungeon(["~.~>"], (1, 1), title="New", author="bob")
    assert board(store, map=decorated) == board(store) != []
    assert board(store, map_name="twin") == []
    assert board(store, map=build.dungeon(["   >"], (2, 1))) == []


def test_an_unranked_run_is_stored_but_on_no_board(store):
    saved = solo(store, ADA, 1, ranked=False)
    assert saved[1:] == (0, 0, False, None)
    assert store.call(runs.load, saved.id).ms == 1
    assert board(store) == []


def test_rows_belong_to_a_player_whichever_of_their_keys_is_used(store):
    solo(store, ADA, 900)
    id = store.call(players.id_of, ADA.fingerprint)
    store.call(sql.insert_new, tables.player_keys, fingerprint="laptop", player_id=id)
    assert solo(store, ADA._replace(fingerprint="laptop"), 800)[1:] == (1, 1, True, 900)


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
    with pytest.raises(Refusal, match="too long"):
        solo(store, ADA, 900, tape=tape)
    with pytest.raises(Refusal, match="too long"):
        play_round(store, ADA, tape=tape)
    assert not any(dump(store, ["runs", "maps", "usage"]).values())


def test_wins_are_counted_by_mode_without_bots(store):
    eve = guest("eve")
    play_round(store, won(ADA), ADA, BOB, BOT)
    second = play_round(store, ADA, won(BOT), BOB)
    third = play_round(store, won(eve), BOB)
    play_round(store, won(BOB), won(ADA), mode="minotaur")
    name(store, ADA.fingerprint, "countess")
    assert store.call(scores.wins, "race", 9) == [
        (1, "eve", True, 1, 1),
        (2, "countess", False, 1, 2),
    ]
    latest = store.call(scores.latest_rounds, "race", 2)
    assert [(r.id, r.map_name, r.winners, r.time) for r in latest] == [
        (third, "hall", ("eve",), 5.0),
        (second, "hall", ("moss",), 5.0),
    ]


def test_a_private_round_counts_only_on_its_players_own_pages_and_needs_its_code(store):
    public, private = play_round(store, ADA), play_round(store, won(ADA), code="SESAME")
    assert [one.id for one in store.call(scores.latest_rounds, "race", 9)] == [public]
    found = [bool(store.call(runs.load, private, code)) for code in ("", "BARLEY", "sesame")]
    assert found == [False, False, True]
    assert store.call(scores.wins, "race", 9) == []
    page = store.call(scores.personal, ADA.fingerprint, "", DAY)
    assert (page.wins, page.rounds) == ({"race": 1}, {"race": 2})


def test_rounds_that_share_players_are_all_counted(store):
    fields = [(won(ADA), BOB), (BOB, won(ADA)), (guest("eve"), won(ADA))]
    together(lambda n: [play_round(store, *fields[n % 3]) for _ in range(4)])
    assert store.call(scores.wins, "race", 9) == [(1, "ada", False, 24, 24)]


def test_only_the_first_attempt_at_a_daily_maze_counts(store):
    key, tomorrow = ADA.fingerprint, DAY + timedelta(1)
    name(store, key, "ada")
    assert sum(together(lambda _: begin_daily(store, ADA))) == 1
    assert [store.call(daily.has_begun, day, key) for day in (DAY, tomorrow)] == [True, False]
    assert store.call(daily.board, DAY, 9) == []
    daily_result(store, BOB, 800)
    for _ in range(2):
        assert solo(store, ADA, 900, day=DAY, token="first")[1:] == (2, 2, True, None)
        assert not solo(store, ADA, 100, day=DAY, token="second").place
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
    for days_ago in (5, 4, 3, 1, 0):
        daily_result(store, ADA, 500, DAY - timedelta(days_ago))
    assert page(0) == (
        [("hall", "dungeon", 700, 9, 3, newer), ("hall", "maze", 800, 9, 3, older)],
        {"race": 1, "tag": 0},
        {"race": 1, "tag": 1},
        2,
        3,
    )
    assert [page(days).streak for days in (1, 2)] == [2, 0]
