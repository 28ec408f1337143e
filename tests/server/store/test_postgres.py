import asyncio
import traceback

import pytest

from mazehall.server.store import StoreError, admins
from tests.engines import Postgres


@pytest.fixture(scope="module")
def fragile():
    """A server of this module's own, to break."""
    with Postgres() as engine:
        yield engine


async def test_it_recovers_from_a_crash_unaided(fragile, open_store):
    store = open_store(fragile.url)
    await store.run(admins.add, "root", "key", "", 0.0)
    fragile.stop()
    with pytest.raises(StoreError, match=r"^The database is unavailable: [^\n]*$"):
        await store.run(admins.listing)
    with pytest.raises(StoreError, match="unavailable"):
        open_store(fragile.url)
    fragile.start()
    assert await store.run(admins.has, "root")


async def test_a_dropped_connection_is_replaced_unseen(fragile, open_store):
    store = open_store(fragile.url)
    await store.run(admins.listing)
    fragile.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'mazehall'"
    )
    assert not await store.run(admins.has, "nobody")


async def test_a_hung_server_fails_the_whole_backlog(fragile, open_store, monkeypatch):
    store = open_store(fragile.url)

    def hang_midway(connection):
        with fragile.paused(), monkeypatch.context() as patch:
            patch.setattr("mazehall.server.store.postgres.REPLY_SECONDS", 0.2)
            admins.listing(connection)

    with pytest.raises(StoreError, match="does not answer"):
        await store.run(hang_midway)
    with fragile.paused():
        queries = (store.run(admins.listing) for _ in range(200))
        async with asyncio.timeout(30):  # one at a time, they would take 100 s
            results = await asyncio.gather(*queries, return_exceptions=True)
    assert {isinstance(result, StoreError) for result in results} == {True}
    assert not await store.run(admins.has, "nobody")


def test_the_short_scheme_works_and_no_data_folder_is_made(postgres, open_store, tmp_path):
    store = open_store(postgres.new_database().replace("postgresql:", "postgres:"))
    assert store.call(admins.listing) == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgresql://mazehall:sesame@{}/postgres", "password authentication failed"),
        ("postgresql://mazehall:open@sesame@{}/postgres", "must look like"),
        ("postgresql://mazehall:sesame/open@{}/postgres", "must look like"),
        ("postgresql://mazehall:%sesame@{}/postgres", "must look like"),
        ("postgresql://mazehall:sesame@{}/postgres?unknown=1", "must look like"),
        ("postgresql://mazehall:sesame@{}/postgres?connect_timeout=soon", "connect_timeout"),
        ("mysql://mazehall:sesame@{}/postgres", "must look like"),
        ("", "must look like"),
    ],
)
def test_a_bad_url_is_refused_without_its_password(postgres, open_store, url, message):
    with pytest.raises(StoreError, match=message) as refusal:
        open_store(url.format(f"127.0.0.1:{postgres.port}"))
    assert "sesame" not in "".join(traceback.format_exception(refusal.value))
