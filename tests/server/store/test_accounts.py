from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import select

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import (
    accounts,
    belongings,
    daily,
    expiring,
    link_codes,
    moderation,
    players,
    quota,
    runs,
    saved_games,
    scores,
    stars,
    tables,
    usage,
    visitors,
)
from mazehall.server.store.entrants import NOBODY
from mazehall.server.store.moderation import Ban
from mazehall.server.store.runs import Participant
from mazehall.server.store.saved_games import Slot
from tests.server.store.helpers import (
    ADA,
    BOB,
    DAY,
    HALL,
    HOME,
    corridor,
    daily_result,
    dump,
    fill,
    game,
    guest,
    hold,
    link,
    name,
    new_run,
    play_round,
    solo,
    won,
)

CY = Participant("cy", "SHA256:cy")
AWAY = HOME._replace(address="198.51.100.7")


def references():
    """Each column that says whose a row is."""
    return [
        column
        for table in tables.metadata.sorted_tables
        for column in table.c
        if column.name in ("player_id", "owner") or column.references(tables.players.c.id)
    ]


def tables_of(store, id):
    def find(connection):
        values = {column: connection.scalars(select(column)).all() for column in references()}
        return {c.table.name for c, found in values.items() if {id, f"player {id}"} & set(found)}

    return store.call(find)


def assert_quotas_are_right(store):
    def check(connection):
        due = Counter()
        for table in tables.metadata.sorted_tables:
            for row in connection.execute(select(table)):
                if "size" in table.c:
                    due[row.address, row.kind] += row.size
                elif getattr(row, "charged_to", None):
                    size = (
                        quota.PLAYER_OVERHEAD if table is tables.players else quota.TALLY_OVERHEAD
                    )
                    due[
                        row.charged_to, "players" if getattr(row, "player_id", 1) else "guests"
                    ] += size
        for (address, kind), size in list(due.items()):
            due[quota.HALL, kind] += size * (address != quota.HALL)
        assert {
            (a, kind): size for a, kind, size in connection.execute(select(tables.usage))
        } == due

    store.call(check)


def forget(store, who, now=7.0):
    return store.call(accounts.forget, who.fingerprint, HOME.address, now)


def unlink(store, who, leaving, now=7.0):
    return store.call(accounts.unlink, who.fingerprint, leaving.fingerprint, HOME.address, now)


def begin(store, who, time, day=DAY):
    return store.call(daily.begin, Slot(who.fingerprint, day=day), game(time=time), HALL, HOME)


def test_every_table_that_refers_to_players_is_merged_and_forgotten():
    assert {column.table for column in references()} == set(belongings.BELONGINGS)


@pytest.mark.parametrize("change", ["merge", "forget"])
def test_nothing_is_left_of_a_player(store, change):
    fill(store)
    hold(store, Slot(ADA.fingerprint), account=AWAY)
    store.call(stars.award, BOB.fingerprint, "level.doorstep", 2, AWAY, 1.0)
    id = store.call(players.id_of, ADA.fingerprint)
    store.call(moderation.ban, [Ban("192.0.2.9/32", "", "", None, "", 1.0, f"player {id}")])
    assert tables_of(store, id) == {table.name for table in belongings.BELONGINGS}, "see `fill`"
    if change == "merge":
        link(store, BOB, ADA)
        assert store.call(stars.of_key, ADA.fingerprint) == {"level.doorstep": 7}
    else:
        forget(store, ADA)
    assert tables_of(store, id) == ({"bans"} if change == "forget" else set())
    assert "'ada'" not in repr(dump(store))
    assert_quotas_are_right(store)


def test_a_merge_keeps_the_better_of_each_best_and_adds_up_wins(store):
    long = corridor(7)
    for who, times, account in ((ADA, (900, 100), HOME), (BOB, (800, 200), AWAY)):
        solo(store, who, times[0], account=account)
        solo(store, who, times[1], map=long, account=account)
        play_round(store, won(who), account=account)
    solo(store, BOB, 300, view="dungeon")
    link(store, ADA, BOB)
    page = store.call(scores.personal, BOB.fingerprint, "", DAY)
    assert (sorted(best.ms for best in page.bests), page.wins) == ([100, 300, 800], {"race": 2})
    assert len(dump(store)["runs"]) == 7
    assert name(store, CY.fingerprint, "bob")
    assert_quotas_are_right(store)


def test_a_newcomer_who_gains_results_is_kept(store):
    solo(store, BOB, 900)
    kept, _ = link(store, CY, BOB)
    assert (store.call(players.is_newcomer, kept.id), kept.first_result) == (False, 5.0)
    assert_quotas_are_right(store)


def test_forgetting_after_an_address_was_freed_refunds_only_the_hall(store):
    play_round(store, ADA)
    store.call(usage.recount, HOME.address)
    forget(store, ADA)
    assert not dump(store)["usage"]


def test_a_forgotten_name_is_in_no_round_not_even_one_that_was_still_being_played(store):
    shared = play_round(store, won(ADA), BOB)
    late = new_run(store, [won(ADA), BOB], mode="race", began=6.0)._replace(time=9.0)
    queued = new_run(store, [ADA], ms=1)
    forget(store, ADA)
    for id in (shared, store.call(runs.save_round, late, HOME)):
        assert [one.name for one in store.call(runs.load, id).entrants] == [NOBODY, "bob"]
    with pytest.raises(Refusal, match="forgotten"):
        store.call(runs.save_solo, queued, HOME, ranked=True)
    assert store.call(players.get, ADA.fingerprint) is None
    assert store.call(scores.wins, "race", 10) == []


@pytest.mark.parametrize("earlier", [ADA, BOB])
@pytest.mark.parametrize("finished", [(), (ADA,), (BOB,), (ADA, BOB)])
def test_the_earliest_try_of_a_day_counts(store, earlier, finished):
    ids = {}
    for who in (ADA, BOB):
        begin(store, who, 1.0 if who is earlier else 2.0)
        if who in finished:
            ids[who] = solo(store, who, 900 if who is earlier else 100, day=DAY).id
    link(store, ADA, BOB)
    ranked = [row.run_id for row in store.call(daily.board, DAY, 10)]
    assert ranked == ([ids[earlier]] if earlier in finished else [])
    still_open = store.call(saved_games.load, [Slot(BOB.fingerprint, day=DAY)], 0).values()
    assert [one.time for one in still_open] == ([] if earlier in finished else [1.0])
    assert all(store.call(runs.load, id) for id in ids.values())
    assert not begin(store, BOB, 8.0)
    assert_quotas_are_right(store)


@pytest.mark.parametrize("leaving", [ADA, BOB, None])
def test_a_try_and_a_mute_stay_with_every_key(store, leaving):
    daily_result(store, ADA, 900)
    store.call(moderation.mute, [ADA.fingerprint], 99.0, 1.0)
    link(store, ADA, BOB)
    unlink(store, ADA, leaving) if leaving else forget(store, ADA)
    link(store, CY, leaving or BOB, now=8.0)
    unlink(store, CY, CY, now=9.0)
    for who in (ADA, BOB, CY):
        assert not begin(store, who, 10.0)
        assert store.call(moderation.mutes, 10.0)[who.fingerprint].until == 99.0
    assert begin(store, CY, 11.0, DAY + timedelta(1))


def test_a_key_that_comes_back_costs_its_player_nothing(store):
    result = daily_result(store, ADA, 900).id
    link(store, ADA, BOB)
    unlink(store, ADA, BOB)
    link(store, ADA, BOB, now=8.0)
    assert [row.run_id for row in store.call(daily.board, DAY, 10)] == [result]


def test_a_code_works_once_and_for_a_while_and_is_not_stored(store):
    def issue(code):
        store.call(link_codes.issue, ADA.fingerprint, code, HOME.address, 0.0)

    def works(code, now=1.0):
        return store.call(link_codes.guess, code, HOME.address, now) is not None

    issue("OLD")
    issue("SESA-ME")
    assert "SESA" not in repr(dump(store))
    assert [works("OLD"), works("sesame", expiring.LINK_SECONDS), works("sesame")] == [0, 0, 1]
    store.call(accounts.link, BOB.fingerprint, "sesame", 1.0)
    assert not works("sesame")
    issue("LOST")
    unlink(store, ADA, BOB)
    assert not works("LOST")


def test_guesses_are_limited_for_an_address_and_in_all(store, monkeypatch):
    monkeypatch.setattr(link_codes, "MAX_GUESSES", 12)
    store.call(link_codes.issue, ADA.fingerprint, "RIGHT", "", 100.0)
    for address, count, words in (("a", 10, "your address"), ("b", 2, "this server")):
        assert not any(store.call(link_codes.guess, "WRONG", address, 1.0) for _ in range(count))
        with pytest.raises(Refusal, match=words):
            store.call(link_codes.guess, "RIGHT", address, 101.0)
    assert store.call(link_codes.guess, "RIGHT", "a", 1.0 + expiring.LINK_SECONDS)


@pytest.mark.parametrize("banned", [ADA, BOB])
def test_no_link_is_made_to_or_from_a_banned_key(store, banned):
    store.call(moderation.ban, [Ban(banned.fingerprint, "", "", None, "", 1.0)])
    with pytest.raises(Refusal, match="banned"):
        link(store, ADA, BOB)


def test_a_player_has_only_so_many_keys(store):
    for number in range(accounts.MAX_KEYS - 1):
        link(store, ADA, Participant("", f"key {number}"))
    with pytest.raises(Refusal, match="10 keys"):
        link(store, BOB, ADA)


def test_a_rename_reaches_past_results_of_players_and_guests(store):
    shared = play_round(store, won(ADA), won(guest("Rude")), guest("eve"))
    for old, new in (("rude", "Ada"), ("rude", "EVE")):
        with pytest.raises(Refusal, match="taken"):
            store.call(accounts.rename, old, new, 6.0)
    for old, new in (("ADA", "countess"), ("rude", "kind")):
        store.call(accounts.rename, old, new, 6.0)
    assert [one.name for one in store.call(runs.load, shared).entrants] == [
        "countess",
        "kind",
        "eve",
    ]
    assert {row.name for row in store.call(scores.wins, "race", 10)} == {"countess", "kind"}
    assert "rude" not in repr(dump(store)).lower()
    assert name(store, CY.fingerprint, "ada")


def test_visitors_are_bounded_and_swept_away_after_a_day(store, monkeypatch):
    monkeypatch.setattr(expiring, "MAX_ROWS_PER_ADDRESS", 3)
    monkeypatch.setattr(expiring, "MAX_ROWS", 4)
    visits = [visitors.Visit(f"g{n}", True, None, "ab"[n < 2], n) for n in range(7)]
    store.call(visitors.note, visits)
    assert sorted(row[-1] for row in dump(store)["visitors"]) == [0, 1, 4, 5, 6]
    store.call(expiring.sweep, 9)
    assert sorted(row[-1] for row in dump(store)["visitors"]) == [1, 4, 5, 6]
    store.call(expiring.sweep, expiring.DAY + 6)
    assert not dump(store)["visitors"]
