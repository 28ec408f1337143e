"""The file servers, request by request."""

import inspect
import os

import asyncssh
import pytest
from asyncssh import SFTPAttrs, SFTPError, SFTPServer
from asyncssh.constants import FXP_CLOSE, FXP_INIT, FXP_OPEN, FXP_WRITE
from asyncssh.packet import String

from mazehall.maps import formats
from mazehall.server.services.maps import map_sizes, native_sizes
from mazehall.server.store import admins
from mazehall.server.transport import folder, scp, sftp, transfer
from tests.uploaders import BAD, GOOD, IMPORTED, LONGER, Uploader
from tests.visitors import run, until

METHODS = [name for name in dir(SFTPServer) if not name.startswith("_")]


@pytest.fixture
def admin(hall, tmp_path):
    return Uploader(hall, tmp_path / "home")


@pytest.fixture
async def client(admin):
    async with admin.connect() as connection, connection.start_sftp_client() as client:
        yield client


async def put(client, name, data):
    async with client.open(name, "wb") as file:
        await file.write(data)


async def get(client, name):
    async with client.open(name, "rb") as file:
        return await file.read()


async def sizes_in(client):
    return {entry.filename: entry.attrs.size for entry in await client.readdir("/")}


def state_of(disk):
    return {path: (*path.lstat()[:7], path.lstat().st_mtime) for path in disk.rglob("*")}


def test_no_method_that_could_act_is_inherited():
    inherited = {name for name in METHODS if name not in vars(sftp.SftpServer)}
    assert inherited == {"channel", "connection", "env", "logger", "convert_attrs"}


async def test_no_method_touches_the_disk(admin, monkeypatch, tmp_path):
    folders = []
    monkeypatch.setattr(sftp.SftpServer, "abandon", lambda self: folders.append(self))
    async with admin.connect() as connection:
        (await connection.start_sftp_client()).exit()
        await connection.run("help")
    server, disk = folders[0], tmp_path / "disk"
    (disk / "empty").mkdir(parents=True)
    (disk / "private.txt").write_text("secret")
    (disk / "link").symlink_to("secret")
    before, attrs = state_of(disk), SFTPAttrs(permissions=0o777, size=1, atime=1, mtime=1)
    for name in set(METHODS) - sftp.SAFE_INHERITED:
        for path in map(os.fsencode, [disk, disk / "new", *before]):
            for flags in (asyncssh.FXF_READ, asyncssh.FXF_WRITE | asyncssh.FXF_CREAT):
                given = {"path": path, "oldpath": path, "newpath": os.fsencode(disk / "new")}
                given |= {
                    "attrs": attrs,
                    "pflags": flags,
                    "file_obj": sftp.OpenFile("x"),
                    "data": b"x",
                }
                _, *wanted = inspect.signature(getattr(SFTPServer, name)).parameters
                server._open.clear()  # or a file that it is being sent would have a size
                try:
                    result = getattr(server, name)(*(given.get(word, 0) for word in wanted))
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
    files = [await client.open(f"crypt.{n}", "wb") for n in range(sftp.MAX_OPEN)]
    with pytest.raises(SFTPError):
        await client.open("other", "wb")
    for file in files:
        await file.write(GOOD)
    await files[0].close()
    with pytest.raises(SFTPError):
        await files[1].close()
    assert admin.stored == {"crypt": 1}


async def test_a_whole_set_can_be_sent_again_after_a_pause(admin, client, monkeypatch):
    now = transfer.monotonic()
    monkeypatch.setattr(transfer, "monotonic", lambda: now)
    for version, data in enumerate((GOOD, LONGER), 1):
        now += transfer.PAUSE + 1
        for name in ("s1.txt", "s2.txt", "s3.txt"):
            await put(client, name, data)
        with pytest.raises(SFTPError, match="just stored"):
            await put(client, "s2.txt", data)
        assert admin.stored == {"s1": version, "s2": version, "s3": version}


async def test_a_slow_file_under_a_temporary_name_is_no_pause(admin, client, monkeypatch):
    now = transfer.monotonic()
    monkeypatch.setattr(transfer, "monotonic", lambda: now)
    await put(client, "x.txt", GOOD)
    async with client.open("x.maz.part", "wb") as file:
        now += transfer.PAUSE + 1
        await file.write(LONGER)
    with pytest.raises(SFTPError, match="Rename one of them"):
        await client.rename("x.maz.part", "x.maz")
    assert admin.stored == {"x": 1}


async def test_an_open_session_stops_uploading_when_its_key_is_removed(admin, client):
    admin.hall.store.call(admins.remove, admin.key.get_fingerprint())
    with pytest.raises(SFTPError):
        await client.open("crypt.txt", "wb")


@pytest.mark.parametrize("rename", ["rename", "posix_rename"])
@pytest.mark.parametrize(
    "temporary",
    [
        *("big.txt.filepart", "big.txt.part", "big.txt.1f2e3d4c.partial", "BIG.TXT.TMP"),
        *("big.tmp", "keep.tmp", "tmp8x_1.temp", ".big.txt", ".big.txt.Ab12Cd", "big.txt.123"),
        *(".goutputstream-7Q", "~big.txt", "big.txt~"),
    ],
)
async def test_a_temporary_name_makes_no_map_until_the_rename(admin, client, temporary, rename):
    await put(client, temporary, IMPORTED)
    assert (await client.stat(temporary)).size == len(IMPORTED)
    assert admin.stored == {}
    await getattr(client, rename)(temporary, "/big.txt")
    assert admin.stored == {"big": 1}
    assert (await client.stat("big.txt")).size == len(IMPORTED)
    assert not await client.exists(temporary)


@pytest.mark.parametrize("temporary", ["big.new", "sedX1y2", "uploading-big.txt"])
async def test_any_new_file_can_be_renamed(admin, client, temporary):
    await put(client, temporary, GOOD)
    await client.rename(temporary, "big.txt")
    assert admin.stored == {"big": 1}
    assert not await client.exists(temporary)


async def test_no_other_map_is_renamed_or_removed(admin, client):
    await run(admin.hall, "upload old", GOOD, admin=True)
    await put(client, "old.txt", LONGER)
    for name in ("old.txt", "keep.txt"):
        for change in (client.rename(name, "new.txt"), client.remove(name)):
            with pytest.raises(asyncssh.SFTPFailure):
                await change
    with pytest.raises(asyncssh.SFTPNoSuchFile):
        await client.rename("absent.part", "new.txt")
    assert admin.stored == {"old": 2}


async def test_winscp_replaces_a_map_by_removing_it_first(admin, client):
    for version, data in enumerate((GOOD, LONGER, GOOD), 1):
        await put(client, "big.txt.filepart", data)
        if await client.exists("big.txt"):
            await client.remove("big.txt")
            assert admin.stored == {"big": version - 1}
        await client.rename("big.txt.filepart", "big.txt")
        assert admin.stored == {"big": version}


async def test_an_unfinished_file_is_resumed_and_renamed_by_its_own_key_only(admin, tmp_path):
    async with admin.connect() as connection, connection.start_sftp_client() as client:
        await put(client, "big.txt.filepart", LONGER[:14])  # a map even so
    other = Uploader(admin.hall, tmp_path / "other")
    async with other.connect() as connection, connection.start_sftp_client() as client:
        assert not await client.exists("big.txt.filepart")
    async with admin.connect() as connection, connection.start_sftp_client() as client:
        async with client.open("big.txt.filepart", "r+b") as file:
            await file.write(LONGER[14:], 14)
        assert admin.stored == {}
        await client.rename("big.txt.filepart", "big.txt")
    assert (await run(admin.hall, "download big")).raw == LONGER


async def test_only_a_file_that_may_really_be_called_so_is_stored_without_a_rename(admin):
    async with admin.connect() as connection, connection.start_sftp_client() as client:
        for name in ("a.part", "b.txt.tmp", "c.tmp", "d.tmp", "e.tmp", ".f.txt"):
            await put(client, name, GOOD)
        await client.remove("c.tmp")
        with pytest.raises(SFTPError, match="a bundled map"):
            await client.rename("d.tmp", "keep.txt")
    await until(lambda: "f" in admin.stored)
    assert admin.stored == {"e": 1, "f": 1}


async def test_a_rename_is_refused_for_a_bad_map_or_a_removed_key(admin, client):
    await put(client, "bad.part", BAD)
    await put(client, "good.part", GOOD)
    with pytest.raises(SFTPError, match="line 2"):
        await client.rename("bad.part", "bad.txt")
    admin.hall.store.call(admins.remove, admin.key.get_fingerprint())
    with pytest.raises(SFTPError, match="no longer"):
        await client.rename("good.part", "good.txt")
    assert admin.stored == {}


async def test_held_files_are_bounded_and_none_is_pushed_out(admin, client, monkeypatch):
    monkeypatch.setattr(folder, "MAX_HELD_BYTES", 2 * (len(GOOD) + folder.OVERHEAD))
    for name in ("a.part", "b.part", "b.part"):
        await put(client, name, GOOD)
    with pytest.raises(SFTPError, match="Too many"):
        await put(client, "c.part", GOOD)
    await client.rename("a.part", "a.txt")
    await put(client, "c.part", GOOD)


async def test_a_sent_file_gives_way_to_a_newer_version(admin, client):
    await put(client, "crypt.txt", IMPORTED)
    assert await get(client, "crypt.txt") == IMPORTED
    await run(admin.hall, "upload crypt --replace", LONGER, admin=True)
    assert await get(client, "crypt.txt") == LONGER
    assert (await sizes_in(client))["crypt.txt"] == len(LONGER)


async def test_listed_sizes_are_true_and_are_worked_out_once_in_batches(admin, client, monkeypatch):
    jobs, measure = [], native_sizes.measure
    monkeypatch.setattr(native_sizes, "measure", lambda maps: jobs.append(maps) or measure(maps))
    monkeypatch.setattr(map_sizes, "MAX_BATCH_MAPS", 4)
    await run(admin.hall, "upload grid", IMPORTED, admin=True)
    await run(admin.hall, "upload cafe", "title: Café ☃\n".encode() + GOOD, admin=True)
    listed = await sizes_in(client)
    assert {"grid.txt", "cafe.txt", "keep.txt"} < set(listed)
    for name, size in listed.items():
        assert size == len(await get(client, name)) == (await client.lstat(name)).size
    assert await sizes_in(client) == listed
    assert (max(map(len, jobs)), sum(map(len, jobs))) == (4, len(listed))


async def test_a_request_to_close_counts_with_the_end_of_input_right_behind_it(admin):
    def packet(kind, *fields):
        return String(bytes([kind]) + b"".join(fields))

    handle, number = String(bytes(4)), bytes(4)
    writing = (asyncssh.FXF_WRITE | asyncssh.FXF_CREAT).to_bytes(4)
    sent = packet(FXP_INIT, (3).to_bytes(4))
    sent += packet(FXP_OPEN, number, String("crypt.txt"), writing, bytes(4))
    sent += packet(FXP_WRITE, number, handle, bytes(8), String(GOOD))
    async with admin.connect() as connection:
        await connection.run(subsystem="sftp", input=sent, encoding=None)
        assert admin.stored == {}
        sent += packet(FXP_CLOSE, number, handle)
        await connection.run(subsystem="sftp", input=sent, encoding=None)
    assert admin.stored == {"crypt": 1}


@pytest.mark.parametrize("ending", ["eof", "close", "disconnect", "silence"])
async def test_scp_stores_a_file_once_its_announced_size_has_come(admin, ending, monkeypatch):
    monkeypatch.setattr(scp, "STATUS_WAIT", 0.01 if ending == "silence" else 600)
    async with admin.connect() as connection:
        process = await connection.create_process("scp -t .", encoding=None)
        process.stdin.write(b"C0644 18 crypt\n")
        await process.stdout.readexactly(2)
        process.stdin.write(GOOD)
        endings = {"eof": process.stdin.write_eof, "close": process.close}
        (endings | {"disconnect": connection.close, "silence": lambda: None})[ending]()
        await until(lambda: admin.stored)
        if ending == "silence":
            process.stdin.write(b"\0C0644 18 late\n" + GOOD + b"\0")
            await until(lambda: "late" in admin.stored)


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
