from mazehall.server.bus import local


async def test_the_oldest_notes_make_room(monkeypatch):
    monkeypatch.setattr(local, "MAX_NOTES", 3)
    bus = local.LocalBus()
    for key in "abcad":
        await bus.put(key, {}, 60)
    assert [key for key in "abcd" if await bus.take(key) is not None] == ["a", "c", "d"]


async def test_notes_are_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(local, "MAX_NOTE_BYTES", 1000)
    bus = local.LocalBus()
    for key, size in {"a": 400, "b": 400, "c": 400, "d": 2000}.items():
        await bus.put(key, {"pad": "x" * size}, 60)
    assert [key for key in "abcd" if await bus.take(key)] == ["b", "c"]
