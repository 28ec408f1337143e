import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from mazehall.server.runtime.errors import StoreError
from mazehall.server.store import Store, migrations, players, scores, sqlite, tables
from tests.server.store.helpers import DAY, together
from tests.visitors import key_of

RELEASED = Path(__file__).parents[2] / "released" / "mazehall.db"


def at_revision(data, url, revision):
    if url:
        from mazehall.server.store import postgres
    store = Store(postgres.engine(url) if url else sqlite.engine(data))
    store.call(migrations.upgrade, revision)
    return closing(store)


def table_names(connection):
    return set(inspect(connection).get_table_names()) - {migrations.VERSION_TABLE}


def shape(connection):
    """What the database itself says of every table."""
    inspector = inspect(connection)
    parts = ("columns", "pk_constraint", "foreign_keys", "indexes", "unique_constraints")
    return {
        (name, part): repr(getattr(inspector, f"get_{part}")(name))
        for name in table_names(connection)
        for part in parts
    }


def test_the_revisions_are_those_of_the_modules():
    scripts = ScriptDirectory(Path(migrations.__file__).parent).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrations.REVISIONS


def test_migrations_make_the_tables_as_declared(open_store, url):
    def compare(connection):
        context = MigrationContext.configure(
            connection, opts={"version_table": migrations.VERSION_TABLE}
        )
        assert compare_metadata(context, tables.metadata) == []
        migrated = shape(connection)
        tables.metadata.drop_all(connection)
        tables.metadata.create_all(connection)
        assert shape(connection) == migrated

    open_store(url).call(compare)


def test_a_key_that_played_with_no_name_of_its_own_becomes_a_player(open_store, tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(RELEASED, data)
    with closing(sqlite3.connect(data / RELEASED.name)) as old, old:
        old.execute("DELETE FROM players WHERE name IN ('ada', 'hal')")
        old.execute("UPDATE players SET name = 'ADA', folded_name = 'ada' WHERE name = 'dee'")
    store = open_store()
    assert [store.call(players.get, key_of(key)).name for key in ("ada", "hal")] == ["ada-2", "hal"]
    assert store.call(scores.personal, key_of("ada"), "", DAY).longest_streak == 2


def test_a_failed_migration_changes_nothing(open_store, url, tmp_path):
    with at_revision(tmp_path / "data", url, "1") as old:
        old.call(lambda c: c.exec_driver_sql("CREATE TABLE guest_usage (other INTEGER)"))
        before = old.call(table_names)
        with pytest.raises(StoreError, match="already exists"):
            open_store(url)
        assert old.call(table_names) == before


def test_nodes_that_start_together_migrate_once(open_store, url, caplog):
    caplog.set_level("INFO", "alembic")
    stores = together(lambda _: open_store(url), 4)
    assert caplog.text.count("Running upgrade") == len(migrations.REVISIONS)
    assert all(store.call(migrations.is_current) for store in stores)


def test_a_newer_database_is_refused_untouched(open_store, url, tmp_path):
    def files():
        return {file: file.read_bytes() for file in tmp_path.glob("data/*")}

    with at_revision(tmp_path / "data", url, "1") as store:
        store.call(lambda c: c.exec_driver_sql("UPDATE mazehall_version SET version_num = '99'"))
        before = files(), store.call(table_names)
        with pytest.raises(StoreError, match="newer release"):
            open_store(url)
        assert (files(), store.call(table_names)) == before
