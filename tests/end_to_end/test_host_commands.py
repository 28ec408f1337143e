"""`mazehall check`, `admin`, `backup` and `recover`, as the host runs them."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from mazehall.server.cli import group
from tests.programs import Server, environment, mazehall, new_key
from tests.uploaders import BAD, CAUSE, GOOD


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Runs a subcommand in this process, which saves starting one."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ.keys() - environment().keys():
        monkeypatch.delenv(name)

    def host(*words, status=0, **options):
        done = CliRunner().invoke(group.mazehall, list(map(str, words)), **options)
        assert done.exit_code == status, done.output
        assert isinstance(done.exception, SystemExit | None)
        return done.output

    return host


def test_check_prints_one_object_for_each_file(tmp_path):
    files = {"a.txt": GOOD, "b.txt": BAD, "walk": b"#p#\n"}
    files["pit"] = b"start: 2,1\ngoal: 1,1\nWNS. .NS. WNSE\n"
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = mazehall("check", *files, "absent", ".", "--json", cwd=tmp_path)
    a, b, walk, pit, absent, folder = done.stdout.decode().splitlines()
    assert a == (
        '{"file": "a.txt", "format": "dungeon", "width": 5, "height": 3, '
        '"start": [2, 2], "goals": [[4, 2]], "par": 2}'
    )
    assert b == f'{{"file": "b.txt", "error": "{CAUSE}"}}'
    assert walk.endswith('"goals": [], "par": null}')
    assert list(json.loads(pit)) == list(json.loads(a))
    assert done.stderr.startswith(b"pit: warning: a trap at (3,1)")
    assert json.loads(absent)["error"] == "can't be read: No such file or directory"
    assert json.loads(folder)["error"] == "can't be read: Is a directory"
    assert done.returncode == 1


@pytest.mark.parametrize(
    "locale", [{"LC_ALL": "C", "PYTHONUTF8": "0"}, {"PYTHONIOENCODING": "latin-1"}]
)
def test_check_copes_with_any_name_in_any_locale(tmp_path, locale):
    names = ["迷路.txt", os.fsdecode(b"\xff.txt"), "a\x1b[2J\nb"]
    for name in names:
        (tmp_path / name).write_bytes(GOOD)
    done = mazehall("check", *names, cwd=tmp_path, env=environment(**locale))
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b": dungeon, 5x3, start (2,2), goal (4,2), par 2\n") == 3
    assert b"\x1b" not in done.stdout


def test_check_does_not_import_the_server():
    script = "import sys, mazehall.server.cli.group, mazehall.server.cli.check; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"asyncssh", "sqlalchemy"} & set(imported)


def test_help_lists_every_subcommand(host):
    assert re.findall(r"(?m)^  ([a-z-]+)  ", host("--help").split("Commands:")[1]) == list(
        group.MODULES
    )


def test_managing_keys(host, tmp_path):
    data, public = ("--data", "data"), new_key(tmp_path / "ada").with_suffix(".pub")
    assert "Nobody is admin" in host("admin", "list", *data)
    assert "not an admin" in host("admin", "remove", public, *data, status=1)
    assert "private key" in host("admin", "add", "ada", *data, status=1)
    assert "No such file" in host("admin", "add", "absent.pub", *data, status=1)
    mixed = public.read_text() + "rubbish\n"
    assert "line 2: expected" in host("admin", "add", "-", *data, input=mixed, status=1)
    assert not (tmp_path / "data").exists()
    fingerprint = host("admin", "add", public, *data).split()[1]
    assert host("admin", "add", "-", *data, input=public.read_text()).startswith("Already")
    assert host("admin", "list", *data).startswith(fingerprint)
    assert host("admin", "remove", fingerprint, *data) == f"Removed {fingerprint}\n"
    (tmp_path / "data" / "authorized_keys").write_text(mixed)
    assert re.search(r"(?s)\(in data/authorized_keys\).*Ignored", host("admin", "list", *data))
    assert "still an admin" in host("admin", "remove", public, *data, status=1)


def test_a_newer_database_is_refused_untouched(host, tmp_path):
    host("admin", "add", new_key(tmp_path / "ada").with_suffix(".pub"), "--data", "data")
    file = tmp_path / "data" / "mazehall.db"
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE mazehall_version SET version_num = '999'")
    before = file.read_bytes()
    assert "newer release" in host("admin", "add", "ada.pub", "--data", "data", status=1)
    done = mazehall("serve", "--data", file.parent, "--ssh-port", 0, "--telnet-port", "off")
    assert (done.returncode, b"newer release" in done.stderr) == (1, True)
    assert file.read_bytes() == before


def test_a_server_through_a_crash_a_backup_and_a_recovery(host, tmp_path):
    ada, bob, keys = new_key(tmp_path / "ada"), new_key(tmp_path / "bob"), tmp_path / "keys"
    with Server(tmp_path / "first", "--admin-keys", keys, first_start=True) as server:
        data = ("--data", server.data)
        assert "mazehall admin add" in server.log
        assert server.run("status", "admin", ada).returncode == 255
        host("admin", "add", "ada.pub", *data)
        assert b"admin add" in server.run("log", "admin", ada).stdout
        host("admin", "remove", "ada.pub", *data)
        assert server.run("status", "admin", ada).returncode == 255
        host("admin", "add", "ada.pub", *data)
        assert server.run("upload crypt", "admin", ada, GOOD).returncode == 0
        server.process.kill()
    with Server(tmp_path / "first", "--admin-keys", keys) as server:
        assert server.run("download crypt", "guest").stdout == GOOD
        assert "no file" in host("backup", "b.zip", *data, "--admin-keys", keys, status=1)
        keys.write_text(bob.with_suffix(".pub").read_text())
        host("backup", "b.zip", *data, env={"MAZEHALL_ADMIN_KEYS": str(keys)})
        assert "not empty" in host("recover", "b.zip", *data, status=1)
        host_key = re.search(r"Host key: \S+", server.log)[0]
    host("recover", "b.zip", "--data", "second/data")
    with Server(tmp_path / "second") as server:
        assert host_key in server.log
        for admin in (ada, bob):
            assert server.run("download crypt", "admin", admin).stdout == GOOD
