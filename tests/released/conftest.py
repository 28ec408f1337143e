from tests.server.store.conftest import postgres  # noqa: F401 - a fixture
