import asyncio
import traceback

import pytest
from alembic import command
from click.testing import CliRunner

from mazehall.server.cli.group import mazehall
from mazehall.server.runtime.errors import StoreError
from mazehall.server.store import admins, transfer
from tests.engines import Postgres


@pytest.fixture(scope="module")
def fragile():
    """A server of this module's own, to break."""
    with Postgres() as engine:
        yield engine


async def test_it_recovers_from_a_crash_unaided(fragile, open_store):
    store = open_store(fragile.url)
    await store.write(admins.add, "root", "key", "", 0.0)
    fragile.stop()
    with pytest.raises(StoreError, match=r"^The database is unavailable: [^\n]*$"):
        await store.read(admins.listing)
    with pytest.raises(StoreError, match="unavailable"):
        open_store(fragile.url)
    fragile.start()
    assert await store.read(admins.has, "root")


async def test_a_dropped_connection_is_replaced_unseen(fragile, open_store):
    store = open_store(fragile.url)
    await store.read(admins.listing)
    fragile.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'mazehall'"
    )
    assert not await store.read(admins.has, "nobody")


async def test_a_hung_server_fails_the_whole_backlog(fragile, open_store, monkeypatch):
    store = open_store(fragile.url)

    def hang_midway(connection):
        with fragile.paused(), monkeypatch.context() as patch:
            patch.setattr("mazehall.server.store.postgres.REPLY_SECONDS", 0.2)
            admins.listing(connection)

    with pytest.raises(StoreError, match="does not answer"):
        await store.write(hang_midway)
    with fragile.paused():
        queries = (store.read(admins.listing) for _ in range(200))
        async with asyncio.timeout(30):  # one at a time, they would take 100 s
            results = await asyncio.gather(*queries, return_exceptions=True)
    assert {isinstance(result, StoreError) for result in results} == {True}
    assert not await store.read(admins.has, "nobody")


def statement_timeout(connection):
    query = "SELECT setting::int FROM pg_settings WHERE name = 'statement_timeout'"
    return connection.exec_driver_sql(query).scalar() / 1000


def test_a_query_that_times_out_stops_on_the_server_too(postgres, open_store):
    store = open_store(postgres.new_database())
    with pytest.raises(StoreError, match="statement timeout"):
        store.call(lambda connection: connection.exec_driver_sql("SELECT pg_sleep(60)"))
    asleep = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    assert store.call(lambda connection: connection.exec_driver_sql(asleep).scalar()) == 0


def test_only_migrations_and_copies_may_run_long(postgres, open_store, tmp_path, monkeypatch):
    open_store()
    url, limits, upgrade, copy = postgres.new_database(), [], command.upgrade, transfer._copy

    def upgrading(config, revision):
        limits.append(statement_timeout(config.attributes["connection"]))
        upgrade(config, revision)

    def copying(target, source):
        limits.append(statement_timeout(target))
        return copy(target, source)

    monkeypatch.setattr(command, "upgrade", upgrading)
    monkeypatch.setattr(transfer, "_copy", copying)
    assert open_store(url).call(statement_timeout) < 3
    words = ["copy-store", "--data", str(tmp_path / "data"), "--database-url", url]
    assert CliRunner().invoke(mazehall, words).exit_code == 0
    assert limits == [600, 3600]


def test_a_role_that_does_not_own_its_database_is_told_what_to_do(postgres, open_store):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    postgres.execute(f"CREATE ROLE tenant LOGIN PASSWORD '{postgres.password}'")
    postgres.execute(f"GRANT ALL ON DATABASE {name} TO tenant")
    postgres.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC", url)  # the default since 15
    with pytest.raises(StoreError, match="must be owned by the role") as refusal:
        open_store(url := url.replace("//mazehall", "//tenant"))
    advice = str(refusal.value).rpartition(": ")[2]
    assert advice == f'ALTER DATABASE "{name}" OWNER TO "tenant"'
    postgres.execute(advice)
    assert open_store(url).call(admins.listing) == []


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
