import pytest

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import (
    accounts,
    audience,
    drafts,
    player_maps,
    players,
    publishing,
    purges,
    quota,
    runs,
    scores,
    usage,
)
from mazehall.server.store.quota import Account, Kind
from mazehall.server.store.visibility import Viewer
from tests.server.store.helpers import (
    ADA,
    BOB,
    HALL,
    HOME,
    builder,
    corridor,
    dump,
    guest,
    link,
    name,
    publish,
    purge,
    save_draft,
    solo,
    together,
)
from tests.server.store.test_accounts import assert_quotas_are_right, forget

CRYPT = "ada/crypt"


def find(store, map_name=CRYPT):
    return store.call(player_maps.find, map_name)


def text_of(store, who, draft="crypt"):
    return store.call(drafts.load, who.fingerprint, draft).text


def test_of_saves_from_one_revision_only_one_is_written(store):
    save_draft(store, ADA)
    base = drafts.revision_of("text")
    found = together(lambda n: save_draft(store, ADA, text=f"text {n}", revision=base))
    (winner,) = (n for n, one in enumerate(found) if one.revision == base)
    assert text_of(store, ADA) == f"text {winner}"


def test_the_quickest_run_of_the_present_text_is_the_one_kept(store):
    def keep(text, ms):
        store.call(drafts.keep_run, builder(ADA), "crypt", text, ms, b"%d" % ms, 5.0)
        return store.call(drafts.load, ADA.fingerprint, "crypt").recording

    save_draft(store, ADA)
    assert [keep("text", ms) for ms in (500, 600, 400)] == [b"500", b"500", b"400"]
    save_draft(store, ADA, text="other")
    with pytest.raises(Refusal, match="changed meanwhile"):
        keep("text", 100)
    assert keep("other", 900) == b"900"


@pytest.mark.parametrize("scope", ["Your address", "The server"])
def test_past_a_share_nothing_grows_and_nothing_is_lost(store, scope):
    ceiling = (4 if scope == "The server" else 2) * drafts.BLOCK * 8 * quota.SHARES
    account = Account(HOME.address, ceiling)
    save_draft(store, ADA, text="x" * 5000, account=account)
    if scope == "The server":
        save_draft(store, BOB, text="x" * (ceiling // 8), account=Account("elsewhere", 2**40))
        account = account._replace(address="192.0.2.9")
    before = dump(store)
    for draft, text in (("crypt", "x" * 8000), ("another", "x")):
        with pytest.raises(Refusal, match=f"{scope}.*storage for players' maps"):
            save_draft(store, ADA, draft, text, account=account)
    assert dump(store) == before
    for text in ("y" * 6000, "z"):
        save_draft(store, ADA, text=text, account=account)
        assert text_of(store, ADA) == text
    assert_quotas_are_right(store)


def test_versions_are_bounded_and_deleting_a_map_makes_room(store, monkeypatch):
    monkeypatch.setattr(publishing, "MAX_VERSIONS", 2)
    publish(store, ADA)
    map = publish(store, ADA, map=corridor(4))
    solo(store, BOB, 700, map_name=CRYPT)
    with pytest.raises(Refusal, match="2 versions in all"):
        publish(store, ADA, "vault")
    store.call(publishing.withdraw, ADA.fingerprint, "crypt", for_good=True)
    while store.call(publishing.delete_some, map.id):
        pass
    assert not any(dump(store, ["runs", "maps", "bests", "player_maps"]).values())
    assert publish(store, ADA, "vault").version == 1
    assert_quotas_are_right(store)


def test_a_run_is_public_only_on_a_featured_version(store):
    publish(store, ADA)
    id = solo(store, BOB, 700, map_name=CRYPT).id
    ada, bob = (store.call(players.id_of, who.fingerprint) for who in (ADA, BOB))
    viewers = [Viewer(), Viewer(map_name="ada/x", player_id=bob + 9), Viewer(map_name=CRYPT)]
    viewers += [Viewer(player_id=ada), Viewer(player_id=bob), Viewer(admin=True)]

    def seen():
        return [bool(store.call(runs.load, id, "", viewer)) for viewer in viewers]

    assert seen() == [False] * 2 + [True] * 4
    store.call(player_maps.feature, CRYPT, None)
    assert all(seen())
    assert [one.map_name for one in store.call(player_maps.featured)] == [CRYPT]
    for purged in (True, False):
        purge(store, purges.of_owners([f"player {ada}"]), purged)
        assert seen() == [not purged] * 6
    publish(store, ADA, map=corridor(4))
    assert seen() == [False] * 2 + [True] * 4


def test_a_merge_keeps_every_draft_and_map_and_both_names(store, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DRAFTS", 2)
    publish(store, ADA)
    save_draft(store, ADA, "crypt-2", "second")
    publish(store, BOB, map=corridor(5))
    link(store, ADA, BOB)
    texts = [text_of(store, BOB, draft) for draft in ("crypt", "crypt-2", "crypt-3")]
    assert texts == [HALL.digest, "second", corridor(5).digest]
    assert publish(store, ADA, "crypt-3", corridor(6))[1:4:2] == ("bob/crypt", "crypt-3")
    assert (find(store).version, find(store, "bob/crypt").version) == (1, 2)
    assert not name(store, "SHA256:cy", "bob")
    assert name(store, ADA.fingerprint, "bob")
    assert_quotas_are_right(store)


def test_forgetting_takes_the_maps_and_no_late_write_brings_them_back(store):
    publish(store, ADA)
    solo(store, BOB, 700, map_name=CRYPT)
    forget(store, ADA)
    with pytest.raises(Refusal, match="deleted or renamed"):
        solo(store, BOB, 600, map_name=CRYPT)
    with pytest.raises(Refusal, match="forgotten"):
        store.call(drafts.save, builder(ADA), "crypt", "late", 0, 8.0)
    assert not any(dump(store, ["runs", "maps", "drafts", "player_maps"]).values())
    assert not name(store, BOB.fingerprint, "Ada")
    with pytest.raises(Refusal, match="taken"):
        store.call(accounts.rename, "bob", "ada", 9.0)
    assert_quotas_are_right(store)


def test_a_rename_moves_the_maps_with_their_boards(store):
    publish(store, ADA)
    solo(store, BOB, 700, map_name=CRYPT)
    name(store, ADA.fingerprint, "eve")
    publish(store, ADA, "vault")
    store.call(accounts.rename, "eve", "Ida", 9.0)
    assert not find(store) and not find(store, "eve/vault")
    assert [one.name for one in store.call(scores.board, "ida/crypt", HALL, "maze", 9)] == [
        "bob",
        "Ida",
    ]
    name(store, ADA.fingerprint, "una")
    assert not any(name(store, BOB.fingerprint, one) for one in ("ada", "ida", "eve"))
    store.call(accounts.rename, "una", "max", 9.0)
    assert name(store, BOB.fingerprint, "una")  # no address ever began with it
    assert_quotas_are_right(store)


def test_an_audience_is_counted_up_to_its_bound(store, monkeypatch):
    monkeypatch.setattr(audience, "MAX_COUNTED", 3)
    publish(store, ADA)
    for who in ("cy", "CY", "di", "ed", "flo"):
        store.call(audience.note_try, CRYPT, None, who)
    solo(store, guest("cy"), 700, map_name=CRYPT)
    assert f"{find(store).tried} {find(store).finished}" == "3 1"


def test_freeing_an_address_deletes_what_was_built_there(store):
    publish(store, ADA)
    publish(store, BOB, account=HOME._replace(address="elsewhere"))
    while store.call(usage.delete_some, HOME.address, 0):
        pass
    store.call(usage.recount, HOME.address)
    assert not find(store) and not text_of(store, ADA) and find(store, "bob/crypt")
    assert not store.call(quota.held, HOME.address)[Kind.BUILT]
    assert_quotas_are_right(store)
