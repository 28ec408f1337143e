"""Keys, passwords and host keys, with the real ssh, plink, dbclient and paramiko."""

import asyncio
import json
import os
import subprocess
import sys

import asyncssh
import paramiko
import pytest
from asyncssh.packet import SSHPacket
from click.testing import CliRunner

from mazehall.server.cli.group import mazehall
from mazehall.server.runtime.settings import RSA_HOST_KEY_FILE
from mazehall.server.store import admins
from mazehall.server.transport import ssh
from tests.display import PATIENCE
from tests.engines import Postgres
from tests.programs import Server, environment, need
from tests.visitors import until
from tests.wire import HOME, Wire, shell

KEYS = {name: asyncssh.generate_private_key("ssh-ed25519") for name in ("ada", "bob", "eve")}
RSA = ["rsa-sha2-256"]


@pytest.fixture
async def wire(open_hall, tmp_path):
    async with Wire(folder=tmp_path / "data") as wire:
        yield await wire.open()


@pytest.fixture
def admitted(monkeypatch):
    """Each client that has logged in."""
    clients, completed = [], ssh.Server.auth_completed

    def noting(server):
        completed(server)
        clients.append(server._client)

    monkeypatch.setattr(ssh.Server, "auth_completed", noting)
    return clients


@pytest.fixture
def home(tmp_path):
    """A folder with a file for each key."""
    for name, key in KEYS.items():
        key.write_private_key(tmp_path / name)
        (tmp_path / name).chmod(0o600)
    return tmp_path


async def run(home, *words, **variables):
    """With no terminal, so that any prompt is a failure."""
    done = await asyncio.to_thread(
        subprocess.run,
        [need(words[0]), *map(str, words[1:])],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        cwd=home,
        env=environment(**{"HOME": str(home), "SSH_AUTH_SOCK": ""} | variables),
        start_new_session=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done


def openssh(wire, *options):
    known = ("UserKnownHostsFile=known", "StrictHostKeyChecking=accept-new")
    settings = [word for option in (*options, *known) for word in ("-o", option)]
    return ["ssh", "-F", os.devnull, "-p", wire.ports["ssh"], *settings]


async def with_agent(wire, home, program, keys):
    """Run a command as ada@, with these keys in an agent."""
    port, host_key = wire.ports["ssh"], wire.node.fingerprints[0]
    words = {
        "ssh": openssh(wire, "IdentityFile=none"),
        "ssh in a script": openssh(wire, "IdentityFile=none", "BatchMode=yes"),
        "plink": ["plink", "-batch", "-P", port, "-hostkey", host_key],
        "dbclient": ["dbclient", "-y", "-y", "-p", port],
    }[program]
    need(words[0])
    script = f'for key in {" ".join(keys)}; do ssh-add -q $key; done; "$@"'
    return await run(home, "ssh-agent", "sh", "-c", script, "sh", *words, "ada@127.0.0.1", "maps")


def with_paramiko(wire, home, user, keys=(), **options):
    with paramiko.SSHClient() as client:
        client.set_missing_host_key_policy(paramiko.AutoAddPolicy)
        options |= {"allow_agent": False, "look_for_keys": False}
        files = [str(home / key) for key in keys]
        client.connect("127.0.0.1", wire.ports["ssh"], user, key_filename=files, **options)
        return json.loads(client.exec_command("maps --json")[1].read())


@pytest.mark.parametrize("program", ["ssh", "ssh in a script", "plink", "dbclient", "paramiko"])
@pytest.mark.parametrize(
    ("keys", "counts"),
    [("ada bob", "ada"), ("bob eve ada", "ada"), ("bob", "bob"), ("bob eve", "bob")],
)
async def test_the_owner_of_a_name_is_found_and_a_stranger_keeps_their_key(
    wire, home, admitted, program, keys, counts
):
    await wire.name("ada", KEYS["ada"])
    if program == "paramiko":
        assert await asyncio.to_thread(with_paramiko, wire, home, "ada", keys.split())
    else:
        assert "keep" in (await with_agent(wire, home, program, keys.split())).stdout
    assert admitted[-1].fingerprint == KEYS[counts].get_fingerprint()


@pytest.mark.parametrize("program", ["ssh", "plink", "dbclient"])
async def test_a_stranger_with_no_key_is_asked_for_no_password(wire, home, admitted, program):
    await wire.name("ada", KEYS["ada"])
    assert "keep" in (await with_agent(wire, home, program, [])).stdout
    assert admitted[-1].fingerprint is None


async def test_a_key_that_cannot_sign_does_not_cost_a_stranger_the_next(wire, home, admitted):
    await wire.name("ada", KEYS["ada"])
    KEYS["eve"].write_public_key(home / "lost.pub")
    words = openssh(wire, "IdentityFile=lost.pub", "IdentityFile=bob", "BatchMode=yes")
    await run(home, *words, "ada@127.0.0.1", "maps")
    assert admitted[-1].fingerprint == KEYS["bob"].get_fingerprint()


async def test_a_client_that_might_not_come_back_is_not_put_off(wire, admitted):
    await wire.name("ada", KEYS["ada"])
    await wire.connect("ada", [KEYS["bob"]], password=None)
    assert admitted[-1].fingerprint == KEYS["bob"].get_fingerprint()


async def test_paramiko_finds_an_admin_key_that_comes_last(wire, home, admitted):
    wire.hall.store.call(admins.add, KEYS["ada"].get_fingerprint(), "", "", 0)
    assert await asyncio.to_thread(with_paramiko, wire, home, "admin", ["bob", "eve", "ada"])
    assert admitted[-1].admin


@pytest.mark.parametrize("password", ["", "sesame", "🔑\x07", b"caf\xe9"])
async def test_any_password_makes_a_guest_and_never_an_admin(wire, home, admitted, password):
    assert await asyncio.to_thread(with_paramiko, wire, home, "play", password=password)
    for user in ("admin", "Admin"):
        with pytest.raises(paramiko.AuthenticationException):
            await asyncio.to_thread(with_paramiko, wire, home, user, ["bob"], password=password)
    assert [(client.fingerprint, client.admin) for client in admitted] == [(None, False)]


async def test_openssh_with_only_a_password(wire, home):
    words = openssh(wire, "PreferredAuthentications=password")
    asking = {"SSH_ASKPASS": need("echo"), "SSH_ASKPASS_REQUIRE": "force"}
    assert "keep" in (await run(home, *words, "play@127.0.0.1", "maps", **asking)).stdout


async def host_key(wire, algorithms):
    connection = await wire.connect(server_host_key_algs=algorithms)
    return connection.get_server_host_key().get_fingerprint()


@pytest.mark.parametrize("exchange", ["ecdh-sha2-nistp256", "diffie-hellman-group14-sha256"])
async def test_the_algorithms_of_syncterm_will_do(wire, home, exchange):
    theirs = ["HostKeyAlgorithms=ecdsa-sha2-nistp256,rsa-sha2-256", f"KexAlgorithms={exchange}"]
    theirs += ["Ciphers=aes128-cbc,aes128-ctr", "MACs=hmac-sha2-256"]
    assert "keep" in (await run(home, *openssh(wire, *theirs), "play@127.0.0.1", "maps")).stdout


async def test_a_client_that_waits_for_our_list_is_offered_both_keys(wire, monkeypatch):
    monkeypatch.setattr(ssh, "OFFER_WAIT", 0.01)
    client = await (await wire.socket("ssh", b"SSH-2.0-cryptlib\r\n")).hear(b"none")
    offer = SSHPacket(bytes(client.raw).partition(b"\n")[2][6 + 16 :])
    offer.get_namelist()
    assert {b"ssh-ed25519", b"rsa-sha2-256"} <= set(offer.get_namelist())


async def test_a_client_that_knows_the_first_key_sees_no_other(wire, home):
    await run(home, *openssh(wire, "UpdateHostKeys=yes"), "play@127.0.0.1", "maps")
    known = (home / "known").read_text()
    assert known.count("\n") == 1 and "ssh-ed25519" in known
    rsa_first = ("HostKeyAlgorithms=rsa-sha2-512,ssh-ed25519", "StrictHostKeyChecking=yes")
    done = await run(home, *openssh(wire, *rsa_first), "play@127.0.0.1", "maps")
    assert (done.stderr, (home / "known").read_text()) == ("", known)
    assert await host_key(wire, [*RSA, "ssh-ed25519"]) == wire.node.fingerprints[0]


@pytest.mark.parametrize("algorithms", [RSA, [*RSA, "ssh-ed25519"]])
async def test_new_session_keys_are_signed_by_the_same_host_key(wire, algorithms):
    connection = await wire.connect(server_host_key_algs=algorithms, rekey_bytes=300)
    first = connection.get_server_host_key()
    await (await shell(connection)).see(HOME)
    await until(lambda: connection._kex_complete)
    assert (await connection.run("maps")).exit_status == 0
    assert connection.get_server_host_key() == first


async def test_the_second_key_comes_with_an_upgrade_and_goes_where_the_first_does(
    open_hall, tmp_path
):
    async def keys_of(folder, **options):
        async with Wire(folder=tmp_path / folder) as wire:
            await wire.open(**options)
            return [await host_key(wire, algorithms) for algorithms in (["ssh-ed25519"], RSA)]

    def host(*words):
        assert CliRunner().invoke(mazehall, list(map(str, words))).exit_code == 0

    before = await keys_of("old")
    (tmp_path / "old" / RSA_HOST_KEY_FILE).unlink()
    keys = await keys_of("old")
    assert keys[0] == before[0] and keys[1] not in before
    host("backup", tmp_path / "hall.zip", "--data", tmp_path / "old")
    host("recover", tmp_path / "hall.zip", "--data", tmp_path / "recovered")
    assert await keys_of("recovered") == keys
    with Postgres() as postgres:
        host("copy-store", "--data", tmp_path / "old", "--database-url", postgres.url)
        assert await keys_of("node", database_url=postgres.url) == keys


def test_the_server_starts_where_cryptography_has_no_ml_kem(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from cryptography.hazmat.backends.openssl import backend\n"
        "type(backend).mlkem_supported = lambda _: False\n"
    )
    variables = environment(PYTHONPATH=str(tmp_path))
    script = "from asyncssh.kex import get_kex_algs; print(get_kex_algs())"
    if b"mlkem" in subprocess.check_output([sys.executable, "-c", script], env=variables):
        pytest.skip("The SSH library has ML-KEM from elsewhere")
    with Server(tmp_path, env=variables) as server:
        assert server.run("maps").returncode == 0
