import pytest

from tests.chromium import DESK, Tab, chromium
from tests.programs import Server


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hall")) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser of its own. No script may fail, or break the page's policy."""
    tabs = []

    def visit(link="", device=DESK, page=f"http://127.0.0.1:{server.ports['web']}/", **options):
        tabs.append(Tab(browser.new_context(**device | options), page + link))
        return tabs[-1]

    yield visit
    server.hang_up()
    for tab in tabs:
        tab.context.close()
    assert not [error for tab in tabs for error in tab.errors]
