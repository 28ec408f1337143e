from datetime import timedelta

from mazehall.server.store import players, records, scores
from tests.server.store.helpers import ADA, BOB, DAY, HALL, daily_result, guest, name, solo


def test_the_latest_records_are_those_that_stand_and_are_public(store):
    solo(store, BOB, 900)
    solo(store, ADA, 800)
    solo(store, guest("eve"), 850)
    solo(store, guest("eve"), 700, view="dungeon")
    solo(store, guest("shy"), 100, map_name="attic", code="SESAME")
    solo(store, BOB, 100, map_name="random")
    daily_result(store, BOB, 100)
    name(store, ADA.fingerprint, "Lady")
    store.call(players.save_settings, ADA.fingerprint, {"view": "wide"}, "", 9.0)
    found = store.call(records.latest, lambda _: True, 5)
    assert [(one.name, one.guest, one.ms, one.settings) for one in found] == [
        ("eve", True, 700, None),
        ("Lady", False, 800, {"view": "wide"}),
    ]
    assert store.call(records.latest, lambda one: not one.guest, 1) == found[1:]


def test_a_players_bests_on_maps_and_on_days(store):
    solo(store, ADA, 900)
    solo(store, ADA, 800)
    solo(store, ADA, 100, map_name="random")
    solo(store, BOB, 700)
    for day in (DAY, later := DAY + timedelta(1)):
        daily_result(store, ADA, 500, day)
    who = ADA.fingerprint, "ada"
    best = "maze", "hall", HALL.layout, HALL.digest, 800, 9
    assert store.call(scores.map_bests, *who) == [best]
    assert store.call(scores.daily_results, *who) == [(DAY, 500, 9, 3), (later, 500, 9, 3)]
