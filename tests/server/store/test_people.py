"""Admins, secrets, players and moderation."""

from mazehall.server.store import admins, moderation, players, secrets
from mazehall.server.store.runs import Entrant
from tests.server.store.helpers import play_round, solo, together


def name(store, key, name, chosen=False):
    return store.call(players.name, key, name, 1.0, chosen=chosen)


def test_admins(store):
    assert store.call(admins.add, "b", "key b", "laptop", 1.0)
    assert store.call(admins.add, "a", "key a", "", 2.0)
    assert not store.call(admins.add, "b", "key b", "again", 3.0)
    assert store.call(admins.listing) == [("b", "key b", "laptop", 1.0), ("a", "key a", "", 2.0)]
    assert [store.call(admins.remove, "b") for _ in range(2)] == [True, False]
    assert [store.call(admins.has, key) for key in "aAb"] == [True, False, False]


def test_the_first_writer_of_a_secret_wins(store):
    (kept,) = set(together(lambda n: store.call(secrets.keep, "host", bytes([n]))))
    assert store.call(secrets.keep, "host", b"late") == kept
    assert store.call(secrets.keep, "daily", b"other") == b"other"


def test_a_name_has_one_owner_in_any_letter_case(store):
    assert name(store, "k1", "Ada")
    assert not name(store, "k2", "aDA")
    assert store.call(players.get, "k2") is None
    assert store.call(players.owner, "ADA") == "k1"
    assert name(store, "k1", "ADA", chosen=True)
    assert store.call(players.get, "k1") == ("k1", "ADA", True, {})
    assert store.call(players.owner, "a%\0") is None


def test_a_rename_frees_the_name_and_keeps_the_settings(store):
    name(store, "k1", "ada")
    store.call(players.save_settings, "k1", {"view": "wide\0é"})
    assert name(store, "k1", "countess", chosen=True)
    assert name(store, "k2", "ada")
    assert store.call(players.get, "k1").settings == {"view": "wide\0é"}


def test_one_of_many_keys_gets_a_name(store):
    assert sum(together(lambda n: name(store, f"k{n}", "ada"))) == 1


def test_only_keys_with_nothing_but_a_generated_name_are_forgotten(store, monkeypatch):
    monkeypatch.setattr(players, "MAX_PASSERS_BY", 6)
    regulars = ["chose", "renamed", "set", "ran", "raced"]
    for key in regulars:
        name(store, key, key, chosen=key == "chose")
    name(store, "renamed", "anew", chosen=True)
    store.call(players.save_settings, "set", {"view": "wide"})
    solo(store, Entrant("ran", "ran"), 900)
    play_round(store, Entrant("raced", "raced"))
    passers_by = [f"k{n}" for n in range(10)]
    for key in passers_by:
        name(store, key, key)
    known = [key for key in regulars + passers_by if store.call(players.get, key)]
    assert known == regulars + passers_by[-6:]


def test_a_taken_name_brings_no_passer_by_nearer_to_being_forgotten(store, monkeypatch):
    monkeypatch.setattr(players, "MAX_PASSERS_BY", 2)
    store.call(players.enrol, "first", ["ada"], 0)
    assert store.call(players.enrol, "second", ["ada", "ADA", "Ada", "bob"], 0).name == "bob"
    assert store.call(players.get, "first").name == "ada"


def test_bans_expire_and_replace_each_other(store):
    store.call(moderation.ban, "key", "spam", 10.0, "root", 1.0, label="Eve")
    store.call(moderation.ban, "192.0.2.0/24", "flood", 10.0, "root", 2.0)
    store.call(moderation.ban, "192.0.2.0/24", "again", None, "other", 3.0)
    for_ever = ("192.0.2.0/24", "", "again", None, "other", 3.0)
    assert store.call(moderation.bans, 9.0) == [("key", "Eve", "spam", 10.0, "root", 1.0), for_ever]
    assert store.call(moderation.bans, 10.0) == [for_ever]


def test_unban_takes_a_target_or_a_label(store):
    for target, label in {"key": "Eve", "192.0.2.1": "Eve", "192.0.2.2": ""}.items():
        store.call(moderation.ban, target, "", None, "root", 1.0, label)
    asked = ["", "%", "KEY", "eve", "192.0.2.2", "192.0.2.2"]
    assert [store.call(moderation.unban, word) for word in asked] == [0, 0, 0, 2, 1, 0]


def test_the_log_gives_the_newest_first(store):
    for action in ("kick", "mute", "ban"):
        store.call(moderation.log, "root", action, "eve", 1.0)
    assert store.call(moderation.recent, 2) == [("root", a, "eve", 1.0) for a in ("ban", "mute")]
