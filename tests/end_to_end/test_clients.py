"""The programs that people really connect with, and a real load balancer."""

import io
import re
import socket
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from tests.engines import missing
from tests.programs import Server, need, new_key, wait_for
from tests.wire import HOME


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    options = ("--login-timeout", 3, "--proxy-protocol", "127.0.0.2", "--max-per-address", 8)
    with Server(tmp_path_factory.mktemp("server"), *options) as server:
        yield server


@pytest.fixture
def server(running):
    yield running
    running.hang_up()


def ssh(server, *words):
    return [need("ssh"), *server.ssh_options(), *map(str, words)]


def run(words, **options):
    return subprocess.run([str(word) for word in words], capture_output=True, timeout=60, **options)


@pytest.mark.parametrize("program", ["plink", "plink -telnet", "dbclient"])
def test_other_clients_play_with_no_prompt(server, tmp_path, program):
    key, ports = re.search(r"Host key: (\S+)", server.log)[1], server.ports
    words = {
        "plink": f"-batch -t -hostkey {key} -P {ports['ssh']} play@127.0.0.1",
        "plink -telnet": f"-telnet -P {ports['telnet']} 127.0.0.1",
        "dbclient": f"-y -y -p {ports['ssh']} play@127.0.0.1",
    }[program]
    words = [need(program.split()[0]), *words.split()]
    player = server.start(words, HOME=str(tmp_path), TERM="xterm").see(HOME)
    assert (b"38;5;" in player.raw) == program.startswith("plink")
    player.command("maze sample")
    player.see("north").press("right")
    player.see("east").press("ctrl-c")
    assert player.ended() == 0 and player.restored


@pytest.mark.parametrize("asked", ["no", "yes"])
def test_openssh_gets_compressed_output_unasked_and_after_each_new_key(server, asked):
    options = ("-o", "LogLevel=DEBUG1", "-o", "RekeyLimit=64", "-o", f"Compression={asked}")
    words = [need("ssh"), *options, *server.ssh_options(), "guest@127.0.0.1"]
    done = run([*words, "steiner", "--png", "--size", 200])
    Image.open(io.BytesIO(done.stdout)).load()
    ways = re.findall(rb"kex: server->client .* compression: (\S+)", done.stderr)
    assert len(ways) > 1 and set(ways) == {b"zlib@openssh.com"}


def test_a_script_with_no_key_is_a_guest(server):
    assert run(ssh(server, "-o", "BatchMode=yes", "guest@127.0.0.1", "maps")).returncode == 0


def test_a_script_with_a_key_is_anyone(server, tmp_path):
    options = [*server.ssh_options(new_key(tmp_path / "key")), "-o", "BatchMode=yes"]
    assert run([need("ssh"), *options, "play@127.0.0.1", "name", "ada"]).stdout == b"You are ada.\n"


def test_openssh_forwards_nothing(server):
    own = f"127.0.0.1:{server.ports['telnet']}"
    through = run(ssh(server, "-W", own, "play@127.0.0.1"))
    assert (through.returncode, through.stdout) == (255, b"")
    back = ("-o", "ExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{own}")
    assert b"forwarding failed" in run(ssh(server, *back, "play@127.0.0.1", "maps")).stderr


def test_a_slow_reader_outlasts_a_connection_that_runs_nothing(server):
    command = ssh(server, "play@127.0.0.1", "steiner", 5, 4, 3, "--png")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL) as slow:
        data = slow.stdout.read(1)
        assert b"runs no command" in run(ssh(server, "-N", "play@127.0.0.1")).stderr
        data += slow.stdout.read()
    assert slow.returncode == 0 and len(data) > 80_000  # more than a pipe holds
    Image.open(io.BytesIO(data)).verify()


def test_openssh_shows_why_it_was_refused(server):
    address = ("127.0.0.1", server.ports["petscii"])
    crowd = [socket.create_connection(address, source_address=("127.0.0.3", 0)) for _ in range(8)]
    assert all(sock.recv(1) for sock in crowd)
    done = run(ssh(server, "-b", "127.0.0.3", "play@127.0.0.1"))
    for sock in crowd:
        sock.close()
    (line,) = done.stderr.splitlines()
    assert b"too many connections from your address" in line


def test_telnet_sends_unicode_at_once(server):
    player = server.telnet().see(HOME)
    player.press("/привет ☃")
    player.see("/привет ☃")


def test_a_dumb_telnet_edits_its_own_lines(server):
    player = server.telnet(TERM="dumb").see("Type a number")
    player.press("/settings glyphs unicodx", "backspace", "e", "enter")
    player.see("Glyphs: unicode.").command("привет")
    player.see("no command 'привет'").command("who")
    player.see("in the hall")
    lines = [line.rstrip() for line in player.lines]
    assert lines.count("/who") == 1 and "Who is here" in lines
    assert b"\x1b" not in player.raw
    player.command("settings mode screen")
    player.until(lambda: b"\x1b[?2026l" in player.raw)
    player.press("/settings mode line")
    player.see("/settings mode line").press("enter")
    player.see("Mode: line.", "Type a number").press("ctrl-c")
    player.see("Thanks for playing").ended()


def tintin(server, folder, charset):
    program = Path("/usr/games/tt++")
    if not program.exists():
        missing("tintin++")
    script = f"#config charset {charset}\n#session maze 127.0.0.1 {server.ports['telnet']}\n"
    (folder / "start").write_text(script)
    return server.start([program, "-G", folder / "start"], HOME=str(folder)).see("Type a number")


def test_a_mud_client_gets_line_mode(server, tmp_path):
    player = tintin(server, tmp_path, "UTF-8")
    player.command("maze sample")
    player.see("(1,1) north").press("r", "enter")
    player.see("(1,1) east")


@pytest.mark.parametrize(
    ("charset", "heard"), [("UTF-8", "Zażółć привет \U0001fa77"), ("ASCII", "Zazo?c ?????? ?")]
)
def test_a_mud_client_gets_chat_in_its_character_set(server, tmp_path, charset, heard):
    lobby = f"lobby {charset[:3]} --bots off"
    mud, speaker = tintin(server, tmp_path, charset), server.ssh(lobby).see("Invite")
    speaker.press("w")
    mud.command(lobby)
    mud.see("Here:")
    speaker.press("t", "Zażółć привет \U0001fa77", "enter")
    mud.until(lambda: heard.encode() in mud.raw)


def test_plain_telnet_is_not_taken_for_putty(server):
    assert b"38;5;" not in server.telnet(TERM="xterm").see(HOME).raw


def test_printf_into_nc(server):
    done = run([need("nc"), "-N", "127.0.0.1", server.ports["telnet"]], input=b"/maze sample\nr")
    assert b"east" in done.stdout and done.stdout.endswith(b"\x1b[?1049l")


def test_behind_haproxy(server, tmp_path):
    fronts = {name: socket.create_server(("127.0.0.1", 0)) for name in ("ssh", "telnet")}
    config = "defaults\n mode tcp\n timeout connect 30s\n timeout client 1m\n timeout server 1m\n"
    for (name, front), version in zip(fronts.items(), ("-v2", ""), strict=True):
        config += f"listen {name}\n bind fd@{front.fileno()}\n"
        config += f" server a 127.0.0.1:{server.ports[name]} source 127.0.0.2 send-proxy{version}\n"
    (tmp_path / "haproxy.cfg").write_text(f"global\n maxconn 50\n{config}")
    ports = {name: front.getsockname()[1] for name, front in fronts.items()}
    words = [need("haproxy"), "-db", "-f", tmp_path / "haproxy.cfg"]
    with subprocess.Popen(words, pass_fds=[front.fileno() for front in fronts.values()]) as proxy:
        try:
            way = ("-p", ports["ssh"], "-b", "127.0.0.7")
            server.start([need("ssh"), *way, *server.ssh_options(), "play@127.0.0.1"]).see(HOME)
            server.start([need("telnet"), "-b", "127.0.0.8", "127.0.0.1", ports["telnet"]]).see(
                HOME
            )
        finally:
            proxy.kill()
            for front in fronts.values():
                front.close()
    wait_for(lambda: "connect via=ssh address=127.0.0.7" in server.log)
    wait_for(lambda: "connect via=telnet address=127.0.0.8" in server.log)
