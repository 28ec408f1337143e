import logging
import os

import pytest

from mazehall.server.runtime import logs


@pytest.fixture
def journal(caplog):
    """Sends the log to a descriptor."""
    caplog.set_level("INFO", "mazehall")
    logger, made = logging.getLogger("mazehall"), []

    def start(descriptor):
        made.append(logs.Journal(descriptor))
        logger.addHandler(made[0])
        return made[0]

    yield start
    logger.removeHandler(made[0])


def test_an_event_is_one_plain_line(journal, tmp_path):
    with (tmp_path / "log").open("w") as file:
        handler = journal(file.fileno())
        logs.event("admin", detail="a\nb \x1b[2J\x9b\u202e %s", none=None, address="::1")
        logs.fault("test", ValueError("two\nlines \x1b"))
        handler.close()
    first, second = (line.split(" ", 1)[1] for line in (tmp_path / "log").read_text().splitlines())
    assert first == r'admin detail="a\nb \u001b[2J\u009b\u202e %s" address=::1'
    assert second == r'fault where=test traceback="ValueError: two\nlines \u001b"'


def test_a_flood_of_one_event_is_counted_and_hides_no_other(journal, tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "BURST", 5)
    monkeypatch.setattr("mazehall.server.runtime.rates.monotonic", lambda: now)
    now = 0
    with (tmp_path / "log").open("w") as file:
        handler = journal(file.fileno())
        for _ in range(105):
            logs.event("connect")
        logs.event("admin-login")
        now = 1
        logs.event("connect")
        handler.close()
    lines = [line.split(" ", 1)[1] for line in (tmp_path / "log").read_text().splitlines()]
    assert lines == ["connect"] * 5 + ["admin-login", "connect skipped=100"]


def test_a_log_that_nobody_reads_holds_nobody_up(journal, monkeypatch):
    monkeypatch.setattr(logs, "MAX_WAITING", 10)
    unread, descriptor = os.pipe()
    handler = journal(descriptor)
    logs.event("long", **{f"key{n}": "x" * 300 for n in range(4000)})  # more than a pipe holds
    for _ in range(50):
        logs.event("connect")
    assert handler._lines.qsize() <= 10 and handler._skipped["connect"] >= 40
    os.close(unread)
    handler.close()
    os.close(descriptor)
