import pytest

from mazehall.maps import build
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import maps
from tests.server.store.helpers import HALL, corridor, together, upload


def listed(store):
    return [(entry.name, entry.version) for entry in store.call(maps.changes)[1].values() if entry]


def test_a_listing_describes_each_map(store):
    free_walk = build.maze(2, bytes(6), title="Été'); --")
    upload(store, "b", free_walk)
    upload(store, "A", HALL)
    assert sorted(store.call(maps.changes)[1].values()) == [
        ("a", 1, HALL.digest, "", 4, 1, 3, True, "text", "root", 1.5),
        ("b", 1, free_walk.digest, "Été'); --", 2, 3, None, False, "text", "root", 1.5),
    ]


def test_a_map_loads_as_it_was_with_its_hash_ready(store):
    map = corridor(2, title="nul\0 \ud800")
    upload(store, "odd", map)
    loaded = store.call(maps.load, map.digest)
    assert loaded._digest
    assert (loaded, loaded.title, loaded.par) == (map, map.title, 2)
    assert store.call(maps.load, "unknown\0") is None


def test_a_taken_name_needs_replace_and_keeps_its_versions(store):
    upload(store, "crypt", HALL)
    with pytest.raises(Refusal, match="--replace"):
        upload(store, "Crypt", corridor(5))
    assert store.call(maps.load, corridor(5).digest) is None
    assert upload(store, "crypt", corridor(5), replace=True) == 2
    assert [(v.version, v.par) for v in store.call(maps.versions, "CRYPT")] == [(1, 3), (2, 5)]
    assert store.call(maps.load, HALL.digest) == HALL


def test_removing_and_restoring(store):
    for length in (1, 2, 3):
        upload(store, "crypt", corridor(length), replace=True)
    store.call(maps.remove, "Crypt")
    assert listed(store) == []
    assert [store.call(maps.restore, "Crypt") for _ in range(3)] == [3, 2, 1]
    assert listed(store) == [("crypt", 1)]
    assert store.call(maps.restore, "crypt", 2) == 2
    store.call(maps.remove, "crypt")
    assert upload(store, "crypt", HALL) == 4
    assert listed(store) == [("crypt", 4)]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ((maps.remove, "absent"), "no uploaded map"),
        ((maps.remove, "gone"), "no uploaded map"),
        ((maps.restore, "absent"), "was ever uploaded"),
        ((maps.restore, "crypt"), "no earlier one"),
        ((maps.restore, "crypt", 0), "no version 0"),
        ((maps.restore, "gone", 10**30), "Its latest is 1"),
    ],
)
def test_refusals(store, query, message):
    upload(store, "crypt", HALL)
    upload(store, "gone", HALL)
    store.call(maps.remove, "gone")
    with pytest.raises(Refusal, match=message):
        store.call(*query)
    assert listed(store) == [("crypt", 1)]


def test_uploads_at_once_get_a_version_each(store):
    versions = together(lambda n: upload(store, "crypt", corridor(1 + n % 2), replace=True))
    assert sorted(versions) == [1, 2, 3, 4, 5, 6]


def test_only_what_has_changed_is_read_again(store):
    for name in ("a", "b", "c"):
        upload(store, name, HALL)
    seen, _ = store.call(maps.changes)
    assert store.call(maps.changes, seen) == (seen, {})
    store.call(maps.remove, "a")
    upload(store, "b", HALL, replace=True)
    _, changes = store.call(maps.changes, seen)
    assert {name: new and new.version for name, new in changes.items()} == {"a": None, "b": 2}
