"""Uploading and fetching maps with the real curl, paramiko and sshfs."""

import asyncio
import io
import os
import subprocess

import paramiko
import pytest

from mazehall.server.transport import sftp, transfer
from tests.display import PATIENCE
from tests.programs import need
from tests.uploaders import BAD, CAUSE, GOOD, HOST, IMPORTED, LONGER, TALL, Uploader
from tests.visitors import run, until

SCHEMES = ["scp", "sftp"]


@pytest.fixture
def admin(hall, tmp_path):
    return Uploader(hall, tmp_path / "home")


def url(admin, scheme, path=""):
    return f"{scheme}://127.0.0.1:{admin.hall.invitations.ssh_port}/{path}"


async def native(admin, name):
    return bytes((await run(admin.hall, f"download {name}")).raw)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(
    ("path", "data"), [("", GOOD), ("~/crypt.txt", IMPORTED), ("crypt", TALL[:300_000])], ids=len
)
async def test_curl_puts_and_fetches(admin, scheme, path, data):
    admin.file("crypt.txt", data)
    assert await admin.run("curl", "-T", "crypt.txt", url(admin, scheme, path)) == (0, "")
    assert admin.stored == {"crypt": 1}
    assert await admin.run("curl", "-o", "got", url(admin, scheme, "crypt.txt")) == (0, "")
    assert (admin.folder / "got").read_bytes() == await native(admin, "crypt")


@pytest.mark.parametrize("scheme", SCHEMES)
async def test_curl_fails_on_a_bad_name_and_a_bad_map_is_logged(admin, scheme, caplog):
    caplog.set_level("INFO", "mazehall")
    admin.file("bad.txt", BAD)
    assert (await admin.run("curl", "-T", "bad.txt", url(admin, scheme, "keep.txt"))).status
    assert (await admin.run("curl", url(admin, scheme, "absent.txt"))).status
    await admin.run("curl", "-T", "bad.txt", url(admin, scheme))
    await until(lambda: CAUSE in caplog.text)
    assert admin.stored == {}


async def test_curl_renames_and_lists(admin):
    words = ["-T", "map", "-Q", "-rename map.part crypt.txt", url(admin, "sftp", "map.part")]
    admin.file("map", BAD)
    assert (await admin.run("curl", *words)).status
    admin.file("map", GOOD)
    assert await admin.run("curl", *words) == (0, "")
    assert admin.stored == {"crypt": 1}
    lines = (await admin.run("curl", url(admin, "sftp"))).text.splitlines()
    assert {line.split()[8]: line.split()[4] for line in lines}["crypt.txt"] == str(len(GOOD))


async def with_paramiko(admin, work, **options):
    def connected():
        with paramiko.Transport(
            ("127.0.0.1", admin.hall.invitations.ssh_port), **options
        ) as transport:
            key = paramiko.Ed25519Key(filename=admin.folder / "key")
            transport.connect(username="admin", pkey=key)
            with transport.open_sftp_client() as client:
                client.get_channel().settimeout(PATIENCE)
                return work(client)

    return await asyncio.to_thread(connected)


@pytest.mark.parametrize("path", ["grid.txt", "grid.maze", "grid", "Grid (1).TXT", "maps/grid.txt"])
async def test_paramiko_finds_what_it_has_just_sent(admin, path):
    def work(client):
        client.putfo(io.BytesIO(IMPORTED), path, confirm=True)
        with client.open(path) as file:
            assert file.read() == IMPORTED
            sizes = {file.stat().st_size, client.stat(path).st_size, client.lstat(path).st_size}
        listed = {entry.filename: entry.st_size for entry in client.listdir_attr()}
        assert sizes == {listed[path.rpartition("/")[2]]} == {len(IMPORTED)}

    await with_paramiko(admin, work)
    (name,) = admin.stored
    size = await with_paramiko(admin, lambda client: client.stat(f"{name}.txt").st_size)
    assert size == len(await native(admin, name)) != len(IMPORTED)


async def test_paramiko_hears_of_a_bad_map_as_long_as_the_last_version(admin):
    await run(admin.hall, "upload crypt", GOOD, admin=True)
    with pytest.raises(OSError, match="line 2"):
        same_size = io.BytesIO(BAD.ljust(len(GOOD))[: len(GOOD)])
        await with_paramiko(admin, lambda client: client.putfo(same_size, "crypt.txt"))


async def test_paramiko_is_not_stalled_by_reports_that_it_never_reads(admin, monkeypatch):
    async def wordy(*_, **__):
        return "x" * 20_000

    def work(client):
        for number in range(20):
            client.putfo(io.BytesIO(GOOD), f"map{number}.txt", confirm=False)
        return client.listdir()

    monkeypatch.setattr(transfer.uploading.Uploads, "add", wordy)
    assert "keep.txt" in await with_paramiko(admin, work, default_window_size=200_000)


@pytest.fixture
async def mounted(admin):
    """Runs a shell command in the mounted folder."""
    need("sshfs")
    if not os.access("/dev/fuse", os.W_OK):
        pytest.skip("This machine has no FUSE")
    (folder := admin.folder / "mount").mkdir()
    ssh = f"ssh_command={' '.join(admin.words('ssh'))}"
    words = ["sshfs", "-f", "-o", ssh, f"{HOST}:", folder]
    sshfs = await asyncio.create_subprocess_exec(*words, stdin=subprocess.DEVNULL)

    def shell(script):
        words = ["sh", "-ec", f"cd mount; {script}"]
        return subprocess.check_output(words, cwd=admin.folder, timeout=PATIENCE)

    try:
        while not await asyncio.to_thread(folder.is_mount):
            assert sshfs.returncode is None
        yield lambda script: asyncio.to_thread(shell, script)
    finally:
        if sshfs.returncode is None:
            sshfs.terminate()  # it unmounts
        await sshfs.wait()


async def test_sshfs_reads_writes_and_edits(admin, mounted):
    admin.file("grid.maze", IMPORTED)
    admin.file("crypt.txt", GOOD)
    assert await mounted("ls -l >/dev/null; cat keep.txt") == await native(admin, "keep")
    await mounted("cp -p ../grid.maze ../crypt.txt .; cmp grid.maze ../grid.maze")
    assert await mounted("cat grid.txt") == await native(admin, "grid")
    await mounted("sed -i 's/#####/######/; s/ >/  >/' crypt.txt")
    assert admin.stored == {"grid": 1, "crypt": 2}
    assert await native(admin, "crypt") == LONGER


async def test_sshfs_stores_a_file_that_comes_in_equal_writes(admin, mounted):
    admin.file("blocks.txt", TALL[: 2 * sftp.MIN_BLOCK])
    await mounted("(echo '#####'; echo '#S E#'; echo '#####') > rows.txt; cp ../blocks.txt .")
    await until(lambda: len(admin.stored) == 2)  # sshfs doesn't wait for a close
    assert admin.stored == {"rows": 1, "blocks": 1}
    assert await native(admin, "rows") == b"facing: east\n" + GOOD
