import pytest

from mazehall.server.store import Store, tables
from tests.engines import Postgres

BACK_ENDS = ["sqlite", "postgresql"]


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as engine:
        yield engine


@pytest.fixture(params=BACK_ENDS)
def url(request):
    """Of a database with no tables yet."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return None


@pytest.fixture
def open_store(tmp_path):
    """Opens stores, and closes them after the test."""
    stores = []

    def open_store(url=None, data=tmp_path / "data"):
        stores.append(store := Store.open(data, url))
        return store

    yield open_store
    for store in stores:
        store.close()


@pytest.fixture(scope="session", params=BACK_ENDS)
def shared_store(request, tmp_path_factory):
    embedded = request.param == "sqlite"
    url = None if embedded else request.getfixturevalue("postgres").new_database()
    store = Store.open(tmp_path_factory.mktemp("store"), url)
    yield store
    store.close()


@pytest.fixture
def store(shared_store):
    """An empty store. Emptying one is quicker than making one."""

    def empty(connection):
        for table in reversed(tables.metadata.sorted_tables):
            connection.execute(table.delete())

    shared_store.call(empty)
    return shared_store
