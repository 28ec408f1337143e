"""Starting and stopping the real process."""

import os
import re
import resource
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mazehall.server.cli.group import mazehall as cli
from mazehall.server.cli.serve import serve
from tests.programs import Server, environment, mazehall, need, wait_for
from tests.wire import HOME

LOG_LINE = re.compile(r"\d{4}-\d\d-\d\dT[\d:]{8}Z [a-z-]+( \w+=\S+)*")


def refusal(*words, **variables):
    ports = ["--ssh-port", "0", "--telnet-port", "0"]
    done = CliRunner().invoke(cli, ["serve", *ports, *map(str, words)], env=variables)
    assert done.exit_code and not done.stdout, done.output
    (line,) = done.stderr.splitlines()
    return line


@pytest.fixture(autouse=True)
def no_side_effects(monkeypatch, tmp_path):
    monkeypatch.setattr("mazehall.server.runtime.logs.configure", lambda: None)
    monkeypatch.setenv("MAZEHALL_DATA", str(tmp_path / "unused"))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--ssh-port 65536", "from 0 to 65535"),
        ("--petscii-port -1", "from 0 to 65535"),
        ("--ssh-port off --telnet-port off", "Every port is off"),
        ("--idle-timeout nan", "expected seconds"),
        ("--login-timeout 0", "more than 0"),
        ("--max-connections 0", "--max-connections"),
        ("--proxy-protocol yes", "--proxy-protocol"),
        ("--public-address example.org:http", "--public-address"),
        ("--maps no-such-folder", "--maps"),
        ("--hots 0.0.0.0", "--host"),
        ("--host 192.0.2.1", "Can't listen on 192.0.2.1 port 0"),
        ("--host a..b", "No such address"),
        ("--data /dev/null/data", "data folder /dev/null/data"),
    ],
)
def test_a_bad_option_is_one_line(words, said):
    assert said in refusal(*words.split())


def test_a_bad_variable_is_one_line():
    assert "--max-per-address" in refusal(MAZEHALL_MAX_PER_ADDRESS="many")


def test_a_port_in_use_is_one_line_and_touches_no_data(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = mazehall("serve", "--data", tmp_path / "d", "--ssh-port", 0, "--telnet-port", port)
    (line,) = done.stderr.decode().splitlines()
    assert f"port {port}: Address already in use. See --telnet-port" in line
    assert (done.returncode, done.stdout) == (1, b"")
    assert not (tmp_path / "d").exists()


def test_an_unwritable_folder_is_one_line(tmp_path):
    (folder := tmp_path / "data").mkdir(mode=0o500)
    plain = [need("setpriv"), "--bounding-set=-all", "--inh-caps=-all"] if os.getuid() == 0 else []
    words = [Path(sys.executable).with_name("mazehall"), "serve", "--data", folder]
    ports = ["--ssh-port", "0", "--telnet-port", "0"]
    done = subprocess.run([*plain, *words, *ports], capture_output=True, text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and f"data folder {folder}: Permission denied" in line


def test_the_manual_has_every_option():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    table = "".join(re.findall(r"^\| (`--.*?) \|", manual, re.MULTILINE))
    assert set(re.findall(r"--[a-z-]+", table)) == {option.opts[0] for option in serve.params}


def workers_of(server):
    pid = server.process.pid
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_stopping_tells_everyone_and_leaves_nothing(tmp_path, ending):
    with Server(tmp_path, start_new_session=True) as server:
        players = [server.ssh("steiner").see("circles", "▀"), server.telnet().see(HOME)]
        if ending is signal.SIGTERM:
            script = [need("ssh"), *server.ssh_options(), "-T", "play@127.0.0.1", "maze", "sample"]
            script = server.start(script).see("facing north")
        workers = workers_of(server)
        os.killpg(server.process.pid, ending)
        for player in players:
            player.see("The server is shutting down").ended()
            assert player.restored
        if ending is signal.SIGTERM:
            assert script.see("The server is shutting down").ended() == 1
        assert server.process.wait(60) == 0
    assert workers and not any(map(alive, workers))
    for line in server.log.partition("Nobody is admin")[2].splitlines()[1:]:
        assert LOG_LINE.fullmatch(line), line


def test_a_plain_machine_and_a_sudden_death(tmp_path):
    """No uvloop, few open files, options from variables, and then kill -9."""
    (tmp_path / "uvloop.py").write_text("raise ImportError")
    variables = environment(PYTHONPATH=str(tmp_path), MAZEHALL_PUBLIC_ADDRESS="maze.test")

    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 600))

    with Server(tmp_path, first_start=True, env=variables, preexec_fn=few_files) as server:
        assert "play@maze.test" in server.log
        wait_for(lambda: "connections-capped open_files=600 max_connections=150" in server.log)
        assert "uvloop" not in Path(f"/proc/{server.process.pid}/maps").read_text()
        server.telnet().see(HOME)
        server.ssh("steiner").see("▀")
        workers, log = workers_of(server), server.log
        server.process.kill()
        wait_for(lambda: not any(map(alive, workers)))
        assert workers and server.log == log
