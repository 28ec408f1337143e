from datetime import timedelta

import pytest

from mazehall.server.services import write_queue
from tests.server.screens.test_daily import DAY, calendar, solved  # noqa: F401 - a fixture
from tests.server.screens.tour import SOLVED, choose
from tests.visitors import Visitor, locked, run

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
async def hall(open_hall):
    return await open_hall(public_address=("maze.test", 22))


def last_line(visitor):
    return visitor.output.removesuffix("\n").rpartition("\n")[2].rpartition("\x1b[?1049l")[2]


def is_shared(visitor, ending="streak 1", day=DAY):
    head, _, tail = last_line(visitor).partition(", on par, ")
    return head.startswith(f"Mazehall {day} ★★★★★ 0:") and (
        tail == f"{ending}. Play: ssh -t play@maze.test daily"
    )


@pytest.mark.parametrize(
    "way", ["qqq", "\x03", "\x04", "/replay 1\r\x04", f"{SOLVED}qqq", "kick", "idle", "shutdown"]
)
async def test_it_is_the_last_line_however_the_visit_ends(hall, way):
    ada = await Visitor(hall, user="ada", key="ada").see("Quit")
    await choose(ada, "Daily maze", "Play")
    await (await solved(ada)).see("streak 1.", "Play: ssh -t play@maze.test daily")
    if way == "kick":
        await run(hall, "kick ada", admin=True)
    elif way == "idle":
        ada.session._idle_timeout.active -= 10**6
        ada.session._idle_timeout.check()
    elif way == "shutdown":
        hall.sessions.close("Goodbye.")
    else:
        ada.press(way)
    assert is_shared(await ada.ended()), last_line(ada)
    assert ada.restored


async def test_it_needs_no_write_to_the_database(hall, monkeypatch):
    ada = await Visitor(hall, "daily", key="ada").see("steps 0")
    with locked(hall):
        monkeypatch.setattr(write_queue.WriteQueue, "wait_briefly", lambda *_: nothing())
        await (await solved(ada)).see("Not saved yet", "streak 1.")
        ada.press("ctrl-c")
    assert is_shared(ada)


async def nothing():
    pass


async def test_the_streak_counts_days_in_a_row(hall, calendar):  # noqa: F811
    for days_on, streak in [(0, 1), (1, 2), (3, 1)]:
        calendar.append(day := DAY + timedelta(days_on))
        ada = await solved(Visitor(hall, "daily", key="ada"))
        await ada.see(f"streak {streak}.")
        ada.press("q")
        assert is_shared(ada, f"streak {streak}", day)


async def test_it_can_be_had_again_that_day_and_no_later_try_changes_it(hall, calendar):  # noqa: F811
    assert (await run(hall, "daily --share", key="ada")).status == 1
    first = await solved(Visitor(hall, "daily", key="ada"))
    await first.see("streak 1.")
    first.press("q")
    assert (await run(hall, "daily --share", key="ada")).output == last_line(first) + "\n"
    home = await Visitor(hall, key="ada").see("done, streak 1")
    await choose(home, "Daily maze")
    await home.see("on par, streak 1.", "again, unranked")
    home.command("daily --share")
    await home.see("your daily result", "on par, streak 1.")
    again = await Visitor(hall, "daily", key="ada").see("steps 0")
    again.press("llll")
    await solved(again)
    for visitor in (home, again):
        visitor.press("ctrl-c")
        assert last_line(visitor) == last_line(first)
    calendar.append(DAY + timedelta(1))
    assert (await run(hall, "daily --share", key="ada")).status == 1
    await Visitor(hall, key="ada").see("keep your streak of 1")


async def test_a_guests_line_says_that_it_is_unranked(hall):
    guest = await solved(Visitor(hall, "daily"))
    guest.press("ctrl-d")
    assert is_shared(guest, "unranked", DAY - timedelta(1))
