"""The file servers, request by request."""

import inspect
import os

import asyncssh
import pytest
from asyncssh import SFTPAttrs, SFTPError, SFTPServer

from mazehall.maps import formats
from mazehall.server.store import admins
from mazehall.server.transport import sftp
from tests.uploaders import GOOD, Uploader

METHODS = [name for name in dir(SFTPServer) if not name.startswith("_")]


@pytest.fixture
def admin(hall, tmp_path):
    return Uploader(hall, tmp_path / "home")


@pytest.fixture
async def client(admin):
    async with admin.connect() as connection, connection.start_sftp_client() as client:
        yield client


def state_of(folder):
    return {path: (*path.lstat()[:7], path.lstat().st_mtime) for path in folder.rglob("*")}


def test_no_method_that_could_act_is_inherited():
    inherited = {name for name in METHODS if name not in vars(sftp.MapFolder)}
    assert inherited == {"channel", "connection", "env", "logger", "convert_attrs"}


async def test_no_method_touches_the_disk(admin, monkeypatch, tmp_path):
    folders = []
    monkeypatch.setattr(sftp.MapFolder, "abandon", lambda self: folders.append(self))
    async with admin.connect() as connection:
        (await connection.start_sftp_client()).exit()
        await connection.run("help")
    folder, disk = folders[0], tmp_path / "disk"
    (disk / "empty").mkdir(parents=True)
    (disk / "private.txt").write_text("secret")
    (disk / "link").symlink_to("secret")
    before, attrs = state_of(disk), SFTPAttrs(permissions=0o777, size=1, atime=1, mtime=1)
    for name in set(METHODS) - sftp.HARMLESS:
        for path in map(os.fsencode, [disk, disk / "new", *before]):
            for flags in (asyncssh.FXF_READ, asyncssh.FXF_WRITE | asyncssh.FXF_CREAT):
                given = {"path": path, "oldpath": path, "newpath": os.fsencode(disk / "new")}
                given |= {"attrs": attrs, "pflags": flags, "file_obj": sftp.File("x"), "data": b"x"}
                _, *wanted = inspect.signature(getattr(SFTPServer, name)).parameters
                try:
                    result = getattr(folder, name)(*(given.get(word, 0) for word in wanted))
                    if inspect.isasyncgen(result):
                        result = [entry async for entry in result]
                    elif inspect.isawaitable(result):
                        result = await result
                except SFTPError:
                    continue
                assert name not in ("stat", "lstat", "scandir", "readlink", "statvfs")
                assert "secret" not in repr(result)
    assert state_of(disk) == before


async def test_writes_may_come_in_any_order(admin, client):
    async with client.open("crypt.txt", "wb") as file:
        await file.write(GOOD[6:], 6)
        await file.write(GOOD[:6], 0)
    async with client.open("crypt.txt", "rb") as file:
        assert await file.read() == GOOD
    assert (await client.stat("crypt.txt")).size == len(GOOD)


async def test_a_failed_write_spoils_the_file(admin, client):
    async with client.open("crypt.txt", "wb") as file:
        await file.write(GOOD)
        with pytest.raises(SFTPError):
            await file.write(b"#", 2**62)
    assert admin.stored == {}


async def test_an_announced_size_is_held_to(admin, client):
    with pytest.raises(SFTPError):
        await client.open("crypt.txt", "wb", SFTPAttrs(size=formats.MAX_BYTES + 1))
    file = await client.open("crypt.txt", "wb", SFTPAttrs(size=len(GOOD) + 1))
    await file.write(GOOD)
    with pytest.raises(SFTPError):
        await file.close()
    assert admin.stored == {}


async def test_a_map_is_not_appended_to_or_written_through_a_read(client):
    with pytest.raises(SFTPError):
        await client.open("crypt.txt", "ab")
    async with client.open("keep.txt", "rb") as file:
        with pytest.raises(SFTPError):
            await file.write(GOOD)


async def test_open_files_are_bounded_and_share_no_stem(admin, client):
    files = [await client.open(f"crypt.{n}", "wb") for n in range(sftp.MOST_OPEN)]
    with pytest.raises(SFTPError):
        await client.open("other", "wb")
    for file in files:
        await file.write(GOOD)
    await files[0].close()
    with pytest.raises(SFTPError):
        await files[1].close()
    assert admin.stored == {"crypt": 1}


async def test_an_open_session_stops_uploading_when_its_key_is_removed(admin, client):
    admin.hall.store.call(admins.remove, admin.key.get_fingerprint())
    with pytest.raises(SFTPError):
        await client.open("crypt.txt", "wb")


@pytest.mark.parametrize(
    ("command", "sent", "answer"),
    [
        ("scp -t .", b"C0644 18 crypt\n" + GOOD + b"\1read error\n", b"could not be read"),
        ("scp -t .", b"C0644 -1 crypt\n", b"not the scp protocol"),
        ("scp -t .", b"C" * 200_000, b"not the scp protocol"),
        ("scp -f 'unclosed", b"\0", b"no such map"),
        ("scp here there", b"", b"Expected -t or -f"),
    ],
    ids=["unreadable", "negative", "endless", "quote", "neither"],
)
async def test_bad_scp_requests_are_refused(admin, command, sent, answer):
    async with admin.connect() as connection:
        done = await connection.run(command, input=sent, encoding=None)
    assert done.exit_status == 1
    assert answer in done.stdout + done.stderr
    assert admin.stored == {}
