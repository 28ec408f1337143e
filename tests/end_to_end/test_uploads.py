"""Uploading and fetching maps with the real ssh, scp, sftp, pscp and psftp."""

import asyncio
import os
import re
import signal
import subprocess

import pytest

from mazehall.maps import bundled, formats
from mazehall.server.services.maps import uploading
from mazehall.server.transport import sftp, transfer
from tests.programs import Program
from tests.uploaders import BAD, CAUSE, GOOD, HOST, LONGER, TALL, Uploader
from tests.visitors import run, until

COPIERS = ["scp", "scp -O", "pscp", "pscp -scp"]
ROUTES = ["ssh", "sftp", "psftp", *COPIERS]


@pytest.fixture
def admin(hall, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "PAUSE", 1e9)
    return Uploader(hall, tmp_path / "home")


async def settled(hall):
    """Wait until nothing is left of any connection."""
    await until(lambda: not [task for task in asyncio.all_tasks() if is_serving(task)])


def is_serving(task):
    return any(word in task.get_coro().__qualname__ for word in ("SSH", "_visit", "Scp", "sftp"))


@pytest.mark.parametrize("route", ROUTES)
async def test_a_map_is_playable_at_once(admin, route):
    admin.file("crypt.txt", GOOD)
    status, text = await admin.send(route, "crypt.txt")
    assert status == 0
    assert "Stored crypt, version 1.\ndungeon, 5x3, start (2,2), goal (4,2), par 2\n" in text
    assert "  #p >#\n" in text
    assert "# p>#" in (await run(admin.hall, "dungeon crypt", b"r")).output


@pytest.mark.parametrize("route", ROUTES)
async def test_refusals_reach_the_terminal(admin, route):
    os.truncate(admin.file("huge.txt", GOOD), 1 << 40)  # sparse, and far too much to send
    admin.file("bad.txt", BAD)
    admin.file("keep.txt", GOOD)
    for file, cause in [("bad.txt", CAUSE), ("huge.txt", "8 MiB"), ("keep.txt", "a bundled map")]:
        status, text = await admin.send(route, file)
        assert status > 0, text
        assert text.count(cause) == 1
    assert admin.stored == {}


@pytest.mark.parametrize("route", COPIERS)
async def test_each_file_of_a_transfer_stands_alone(admin, route):
    files = {"a/x.txt": GOOD, "bad.txt": BAD, "b/x.txt": LONGER, "X.maz": LONGER, "last": GOOD}
    for name, data in files.items():
        admin.file(name, data)
    status, text = await admin.send(route, *files)
    assert status == 1
    assert f"bad.txt: {CAUSE}" in text
    assert "x.txt: A file of this name was just stored as x." in text
    assert "X.maz: x.txt was stored as x in this transfer." in text
    assert admin.stored == {"x": 1, "last": 1}
    status, text = await admin.send(route, "b/x.txt")
    assert status == 0
    assert "Stored x, version 2. It replaces version 1, which 'restore x 1' brings back." in text


@pytest.mark.parametrize("route", ["scp", "scp -O"])
async def test_names_come_from_stems_made_safe(admin, route):
    files = ["My Maze (2).TXT", "Café.v2.txt", "e\x1b[31m$(x).txt", "x" * 200, "迷路.txt", "Random"]
    files += ["daily.txt", os.fsdecode(b"\xffold.txt")]
    for file in files:
        admin.file(file, GOOD)
    _, text = await admin.send(route, *files)
    assert set(admin.stored) == {"my-maze-2", "cafe-v2", "e-31m-x", "x" * 40, "old"}
    assert "needs an ASCII letter or digit" in text
    assert text.count("kept for generated maps") == 2
    assert "\x1b" not in text


@pytest.mark.parametrize("route", ["scp -p", "scp -O -p"])
async def test_a_target_names_the_map(admin, route):
    admin.file("crypt.txt", GOOD)
    for target in ("other", "~", "../../up.txt"):
        assert (await admin.run(route, "crypt.txt", f"{HOST}:{target}")).status == 0
    assert set(admin.stored) == {"other", "crypt", "up"}


@pytest.mark.parametrize("route", ["scp -r", "scp -O -r"])
async def test_a_folder_is_refused_with_advice(admin, route):
    admin.file("mazes/crypt.txt", GOOD)
    status, text = await admin.send(route, "mazes")
    assert (status, admin.stored) == (1, {})
    assert "FOLDER/*" in text


@pytest.mark.parametrize("route", ["scp -p", "scp -O -p"])
async def test_copying_every_map_out(admin, route):
    (out := admin.folder / "out").mkdir()
    assert await admin.run(route, f"{HOST}:*", "out") == (0, "")
    assert {path.stem: formats.read(path.read_bytes()).map for path in out.iterdir()} == {
        name: formats.read(bundled.source(name)).map for name in bundled.NAMES
    }
    assert (await admin.run(route, f"{HOST}:absent.txt", "out")).status == 1


async def test_listing_and_getting(admin):
    admin.file("crypt.maz", GOOD)
    status, text = await admin.batch("put crypt.maz", "ls -1", "ls -l", "get crypt", "get c*.txt")
    assert status == 0
    assert "\ncrypt.txt\n" in text
    assert re.search(r"1 uploaded v1 +18 \w+ \d+ [\d:]+ crypt.txt", text)
    got = {path.name: path.read_bytes() for path in admin.folder.glob("c*")}
    assert set(got) == {"crypt.maz", "crypt", "crypt.txt", "cellar.txt", "cloister.txt"}
    assert got["crypt"] == got["crypt.txt"] == GOOD


async def test_putting_a_file_again_after_a_pause_makes_a_version(admin, monkeypatch):
    monkeypatch.setattr(transfer, "PAUSE", 0)
    admin.file("crypt.txt", GOOD)
    admin.file("crypt.maz", GOOD)
    status, text = await admin.send("sftp", "crypt.txt", "crypt.txt", "crypt.maz")
    assert (status, admin.stored) == (0, {"crypt": 3})
    assert "Stored crypt, version 3. It replaces version 2" in text


async def test_scp_is_told_what_became_of_a_temporary_name(admin):
    for name in ("a.tmp", "b.txt.part"):
        admin.file(name, GOOD)
    assert (await admin.send("scp", "a.tmp")).status == 0
    status, text = await admin.send("scp", "b.txt.part")
    assert (status, admin.stored) == (1, {"a": 1})
    assert "b.txt.part: That name marks an unfinished upload" in text


@pytest.fixture
def sizes(monkeypatch):
    """Every size that the server has checked, which shows how far a transfer has got."""
    seen, check = [0], uploading.check_size
    monkeypatch.setattr(uploading, "check_size", lambda size: (seen.append(size), check(size)))
    return seen


@pytest.mark.parametrize("route", ["scp", "scp -O", "sftp"])
@pytest.mark.parametrize("ending", ["killed", "interrupted"])
async def test_a_copy_cut_short_stores_nothing(admin, sizes, route, ending, monkeypatch):
    if ending == "killed":  # then the sizes of its blocks must not be what gives it away
        monkeypatch.setattr(sftp, "_check_whole", lambda *_: None)
    admin.file("tall.txt", TALL)
    admin.file("batch", b"put tall.txt\n")
    words = ["-b", "batch", HOST] if route == "sftp" else ["tall.txt", f"{HOST}:"]
    # The limit on speed leaves half a minute in which to stop it.
    client = await admin.start(route + " -l 500" + " -B 32768" * (route == "sftp"), *words)
    await until(lambda: max(sizes) > 32768)
    if ending == "killed":
        client.kill()  # its ssh lives on, and sends an orderly end of input
    else:
        os.killpg(client.pid, signal.SIGINT)
    await client.communicate()
    await settled(admin.hall)
    assert admin.stored == {}


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
async def test_an_upload_cut_short_stores_nothing(admin, sizes, ending):
    client = await admin.start("ssh", HOST, "upload", "tall", stdin=subprocess.PIPE)
    client.stdin.write(TALL[:5000])
    await until(lambda: max(sizes) == 5000)
    client.send_signal(ending)
    await client.wait()
    await settled(admin.hall)
    assert admin.stored == {}


async def test_ctrl_c_in_interactive_sftp_stores_nothing(admin, sizes):
    path = admin.file("tall.txt", TALL)
    with Program([*admin.words("sftp -l 4000"), HOST], size=(200, 24)) as terminal:
        await asyncio.to_thread(terminal.see, "sftp>")
        terminal.press(f"put {path}\r")
        await until(lambda: max(sizes))
        terminal.press("ctrl-c")
        await asyncio.to_thread(terminal.see, "cut short, so nothing was stored")
    assert admin.stored == {}


async def test_a_whole_file_that_looks_cut_short_has_a_way_in(admin):
    admin.file("tall.txt", TALL[: sftp.OPENSSH_BLOCK])
    assert "send it with scp -O" in (await admin.send("sftp", "tall.txt")).text
    assert (await admin.send("scp -O", "tall.txt")).status == 0


async def test_small_equal_writes_do_not_look_cut_short(admin):
    admin.file("crypt.txt", GOOD)
    assert (await admin.send("sftp -B 6", "crypt.txt")).status == 0
    assert admin.stored == {"crypt": 1}


@pytest.mark.parametrize("route", ["scp", "scp -O"])
@pytest.mark.parametrize("user", ["play", "guest"])
async def test_only_admins_get_files(admin, route, user):
    admin.file("crypt.txt", GOOD)
    for words in (["crypt.txt", f"{user}@127.0.0.1:"], [f"{user}@127.0.0.1:keep.txt", "."]):
        status, text = await admin.run(route, *words)
        assert status > 0
        assert "There are no files here" in text
    assert admin.stored == {}
    assert not (admin.folder / "keep.txt").exists()
