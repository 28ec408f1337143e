import logging
from itertools import takewhile

import asyncssh
import pytest

from mazehall.server.runtime.errors import StoreError
from mazehall.server.store import admins
from mazehall.server.transport import admin_keys
from tests.uploaders import Uploader, connect
from tests.visitors import data_of

KEY = asyncssh.generate_private_key("ssh-ed25519", comment="ada@home")
LINE = KEY.export_public_key().decode().strip()
BLOCK = KEY.export_public_key("rfc4716").decode()
OTHER = asyncssh.generate_private_key("ecdsa-sha2-nistp256")
OTHER_LINE = OTHER.export_public_key().decode().strip()


def parsed(text):
    found = admin_keys.parse(text if isinstance(text, bytes) else text.encode())
    return [key.fingerprint for key in found.keys], list(found.faults)


@pytest.mark.parametrize(
    "saved",
    [
        LINE,
        f"\ufeff{LINE}\r\n",
        f"# ada\n\n  {LINE}  \n\n",
        LINE.replace(" ", "\t"),
        LINE.encode() + " café".encode("latin-1"),
        f"{LINE} is not my PRIVATE KEY",
        f"restrict,no-pty,no-X11-forwarding {LINE}",
        BLOCK,
        BLOCK.replace("\n", "\r\n"),
        KEY.export_public_key("pkcs8-pem"),
    ],
    ids=range(10),
)
def test_keys_as_people_save_them(saved):
    assert parsed(saved) == ([KEY.get_fingerprint()], [])


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (LINE[:40], "expected a public key"),
        ("ada's key:", "expected a public key"),
        (f'from="192.0.2.1, 192.0.2.2" {LINE}', "the option 'from'"),
        (f'restrict,command="echo \\"a b\\"" {LINE}', "the option 'command'"),
        (f'expiry-time="20200101" {LINE}', "the option 'expiry-time'"),
        (f"cert-authority {LINE}", "the option 'cert-authority'"),
        (KEY.export_private_key().decode(), "that is a private key"),
        ("PuTTY-User-Key-File-3: ssh-ed25519", "that is a private key"),
    ],
    ids=range(8),
)
def test_a_bad_line_grants_nothing_and_spoils_no_other(entry, cause):
    keys, (fault,) = parsed(f"{OTHER_LINE}\n\n{entry}\n{OTHER_LINE}\n")
    assert keys == [OTHER.get_fingerprint()] * 2
    assert fault.startswith(f"line 3: {cause}")


def test_a_key_in_a_comment_is_no_key():
    assert parsed(f"# {LINE}\n#no-pty {LINE}") == ([], [])


def test_whole_files_that_are_refused():
    assert parsed(LINE.encode("utf-16")) == ([], ["it is not UTF-8 text; save it as UTF-8"])
    assert "too large" in parsed(LINE.ljust(admin_keys.MAX_BYTES + 1))[1][0]


def test_a_comment_stays_text():
    (key,) = admin_keys.parse(f"{LINE}\x1b[2J".encode()).keys
    assert key.comment == "ada@home[2J"


async def gets_in(hall, key):
    try:
        async with connect(hall, "admin", client_keys=[key]) as connection:
            return (await connection.run("status")).exit_status == 0
    except asyncssh.PermissionDenied:
        return False


async def test_the_file_is_read_afresh_and_its_faults_are_logged_once(open_hall, tmp_path, caplog):
    caplog.set_level(logging.INFO, "mazehall")
    hall = await open_hall(admin_keys=(file := tmp_path / "keys"))
    assert not await gets_in(hall, KEY)
    file.write_text(f'from="192.0.2.1" {OTHER_LINE}\n{LINE}\n')
    assert await gets_in(hall, KEY)
    assert not await gets_in(hall, OTHER)
    assert caplog.text.count("line 1: the option 'from'") == 1
    file.unlink()
    file.mkdir()  # as Docker does for a file to mount that isn't there
    assert not await gets_in(hall, KEY)
    assert "Is a directory" in caplog.text


async def test_removing_a_key_ends_its_rights_on_an_open_connection(hall, tmp_path):
    admin = Uploader(hall, tmp_path)
    async with admin.connect() as connection:
        listed = (await connection.run("help")).stdout.split("Admin commands:\n")[1]
        hall.store.call(admins.remove, admin.key.get_fingerprint())
        for line in listed.split("\n\n")[0].splitlines():
            name, *words = line.split()
            done = await connection.run(name + " 1" * len([*takewhile(str.isupper, words)]))
            assert (done.exit_status, done.stderr) == (1, "Your key is no longer an admin's.\n")


async def test_only_a_recent_admin_gets_in_while_the_database_is_down(hall, tmp_path, monkeypatch):
    def fail(*_):
        raise StoreError("down")

    admin = Uploader(hall, tmp_path)
    assert await gets_in(hall, admin.key)
    monkeypatch.setattr(admins, "has", fail)
    assert await gets_in(hall, admin.key)
    assert not await gets_in(hall, KEY)


class PublicHalf(asyncssh.SSHKeyPair):
    """A key that can be offered and can't sign. It calls `accepted` when it is asked to."""

    def __init__(self, public, accepted):
        algorithm, data = public.algorithm, public.public_data
        super().__init__(algorithm, algorithm, [algorithm], [algorithm], data, None)
        self._accepted = accepted

    def sign(self, data):
        self._accepted()
        raise ValueError("no private key")


async def after_offering(hall, key, first, then, *more_keys):
    """Offer a public key as one user, and carry on as another."""
    connections, offers = [], []

    class Client(asyncssh.SSHClient):
        def connection_made(self, connection):
            connections.append(connection)

        def kbdint_auth_requested(self):
            return ""

    def accepted():
        offers.append(first)
        connections[0]._username = then
        connections[0]._auth_methods.append(b"keyboard-interactive")

    keys = [PublicHalf(key.convert_to_public(), accepted), *more_keys]
    try:
        return await connect(hall, first, client_factory=Client, client_keys=keys)
    finally:
        assert offers, "the offer must have been accepted, or the test shows nothing"


@pytest.mark.parametrize("first", ["admin", "play"])
@pytest.mark.parametrize("then", ["admin", "ADMIN"])
async def test_an_offered_key_makes_no_admin(hall, tmp_path, first, then):
    key = Uploader(hall, tmp_path).key
    with pytest.raises(asyncssh.PermissionDenied):
        await after_offering(hall, key, first, then, OTHER)


@pytest.mark.parametrize(
    ("first", "then"),
    [("ada", "ada"), ("admin", "ada"), ("admin", "guest"), ("ada", ""), ("", "")],
)
@pytest.mark.parametrize("own_keys", [[], [OTHER]], ids=["keyless", "keyed"])
async def test_an_offered_key_gives_no_name_and_no_rights(hall, tmp_path, first, then, own_keys):
    owner = Uploader(hall, tmp_path)
    async with owner.connect("play") as connection:
        await connection.run("name ada", check=True)
    async with await after_offering(hall, owner.key, first, then, *own_keys) as connection:
        assert "is for admins" in (await connection.run("status")).stderr
        screen = await connection.create_process(term_type="xterm", encoding=None)
        await screen.stdout.read(1)
        (player,) = (await data_of(hall, "status", admin=True))["players"]
        assert player["name"] != "ada"
        assert player["fingerprint"] in (None, OTHER.get_fingerprint())
