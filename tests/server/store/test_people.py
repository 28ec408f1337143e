"""Admins, secrets, players and moderation."""

from mazehall.server.store import admins, moderation, players, secrets
from mazehall.server.store.moderation import Ban
from mazehall.server.store.runs import Participant
from mazehall.server.store.saved_games import Slot
from tests.server.store.helpers import hold, name, play_round, solo, together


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
    assert store.call(players.keys_of, "ADA") == ["k1"]
    assert name(store, "k1", "ADA")
    assert store.call(players.get, "k1")[1:] == ("ADA", True, {}, "k1", None)
    assert store.call(players.keys_of, "a%\0") == []


def test_a_rename_frees_the_name_and_keeps_the_settings(store):
    name(store, "k1", "ada")
    store.call(players.save_settings, "k1", {"view": "wide\0é"}, "", 0)
    assert name(store, "k1", "countess")
    assert name(store, "k2", "ada")
    assert store.call(players.get, "k1").settings == {"view": "wide\0é"}


def test_a_first_choice_replaces_only_a_generated_name(store):
    assert store.call(players.enrol, "k1", "", 0) == store.call(players.enrol, "k1", "", 0)
    assert [name(store, "k1", one, replace=False) for one in ("ada", "bob")] == [True, False]


def test_one_of_many_keys_gets_a_name(store):
    assert sum(together(lambda n: name(store, f"k{n}", "ada"))) == 1


def known(store, keys):
    return [key for key in keys if store.call(players.get, key)]


def test_an_address_pushes_out_only_its_own_keys_that_never_finished_anything(store, monkeypatch):
    monkeypatch.setattr(players, "MAX_NEWCOMERS_PER_ADDRESS", 3)
    name(store, "elsewhere", "elsewhere", address="192.0.2.2")
    solo(store, Participant("ran", "ran"), 900)
    play_round(store, Participant("raced", "raced"))
    hold(store, Slot("playing"))
    regulars, flood = ["elsewhere", "ran", "raced", "playing"], [f"k{n}" for n in range(10)]
    for key in flood:
        name(store, key, key)
    assert known(store, regulars + flood) == regulars + flood[-3:]
    assert name(store, "other", "k0")


def test_newcomers_from_all_addresses_are_bounded(store, monkeypatch):
    monkeypatch.setattr(players, "MAX_NEWCOMERS", 4)
    monkeypatch.setattr(players, "COUNT_EVERY", 1)
    keys = [f"k{n}" for n in range(8)]
    for key in keys:
        store.call(players.enrol, key, f"address of {key}", 0)
    assert known(store, keys) == keys[-4:]


def test_bans_expire_and_replace_each_other(store):
    key = Ban("SHA256:eve", "Eve", "spam", 10.0, "root", 1.0)
    for_ever = Ban("192.0.2.0/24", "", "again", None, "other", 3.0)
    for ban in (key, Ban("192.0.2.0/24", "", "flood", 10.0, "root", 2.0), for_ever):
        store.call(moderation.ban, [ban])
    assert store.call(moderation.bans, 9.0) == [key, for_ever]
    assert store.call(moderation.bans, 10.0) == [for_ever]


def test_unban_takes_a_target_or_a_label(store):
    for target, label in {"key": "Eve", "192.0.2.1": "Eve", "192.0.2.2": ""}.items():
        store.call(moderation.ban, [Ban(target, label, "", None, "root", 1.0)])
    asked = ["", "%", "KEY", "eve", "192.0.2.2", "192.0.2.2"]
    assert [store.call(moderation.unban, word) for word in asked] == [0, 0, 0, 2, 1, 0]


def test_the_log_gives_the_newest_first(store):
    for action in ("kick", "mute", "ban"):
        store.call(moderation.log, "root", action, "eve", 1.0)
    assert store.call(moderation.recent, 2) == [("root", a, "eve", 1.0) for a in ("ban", "mute")]
