"""The three games, through the real ssh and telnet programs."""

import io
import json
import subprocess

import pytest
from PIL import Image

from mazehall.games.views.classic.view import PROMPT as MAZE_PROMPT
from mazehall.games.views.overhead.tiles import PROMPT as DUNGEON_PROMPT
from mazehall.maps import bundled, formats
from mazehall.server.terminal.ansi import END
from tests.examples import dungeon_walks, maze_views
from tests.programs import MAZEHALL, Program, Server, mazehall, need, new_key
from tests.routes import solution

WALKS = list(dungeon_walks().values())
VIEWS = maze_views()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    maps = tmp_path_factory.mktemp("maps")
    for number, (lines, _) in enumerate(WALKS):
        (maps / f"walk{number}.txt").write_text("\n".join(lines))
    with Server(tmp_path_factory.mktemp("server"), "--maps", maps) as server:
        yield server


@pytest.fixture
def server(running):
    yield running
    running.hang_up()


@pytest.fixture(params=["ssh", "telnet"])
def player(request, server):
    return getattr(server, request.param)().see("Get lost, together.", "Steiner chain")


def test_the_menus_lead_to_a_maze_and_its_goal(player):
    player.press(*["down"] * 4, "enter")
    player.see("choose a maze", "First Steps", "par 11")
    player.press("enter")
    player.see(MAZE_PROMPT, "steps 0")
    player.press(solution(formats.read(bundled.source("first-steps")).map))
    player.see("You reached the goal!", "11 steps, par 11", "Time 0:")
    player.press("ctrl-c")
    player.ended()
    assert player.restored


def test_each_move_in_the_maze_is_one_whole_frame(player):
    player.command("maze sample --ascii")
    player.until(lambda: player.shows(VIEWS[1, 1, "north"]))
    for key, place in [("R", (1, 1, "east")), ("up", (2, 1, "east")), ("r", (2, 1, "south"))]:
        start = len(player.raw)
        player.press(key, "enter")
        player.until(lambda place=place: player.shows(VIEWS[place]) and MAZE_PROMPT in player.text)
        assert player.raw[start:].count(b"\x1b[?2026h\x1b[H\x1b[2J") == 1


def test_every_dungeon_walk(player):
    for number, (_, moves) in enumerate(WALKS):
        player.command(f"dungeon walk{number}")
        player.see(f"MAZEHALL  walk{number}")
        player.until(lambda: player.raw.endswith(END))
        for key, frame in moves:
            start = len(player.raw)
            player.press(key)
            player.until(lambda start=start: player.raw[start:].endswith(END))
            assert player.shows(frame), player.text
            assert DUNGEON_PROMPT in map(str.strip, player.lines)


def test_the_chain_streams_and_follows_the_window(player):
    def height():
        return sum("▀" in line for line in player.lines)

    player.command("steiner 5 4 3")
    player.see("169 circles")
    player.until(lambda: 18 <= height() <= 22)
    player.resize(100, 40)
    player.until(lambda: 34 <= height() <= 38)
    frames = player.raw.count(b"\x1b[?2026h")
    player.until(lambda: player.raw.count(b"\x1b[?2026h") > frames + 3)


@pytest.mark.parametrize("number", range(len(WALKS)))
def test_a_piped_dungeon_prints_a_frame_for_each_move(server, number):
    lines, moves = WALKS[number]
    done = server.run(f"dungeon walk{number}", input="".join(key for key, _ in moves).encode())
    frames = [[line.ljust(len(moves[0][1][0])) for line in lines], *(rows for _, rows in moves)]
    assert done.stdout.decode() == "".join("\n".join([*f, DUNGEON_PROMPT, ""]) for f in frames)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_piped_maze_prompts_after_a_blocked_move_too(server):
    done = server.run("MAZE Sample", user="guest", input=b"f\nr\n")
    frames = done.stdout.decode().split(f"{MAZE_PROMPT}\n")
    facings = ["north", "north", "east"]
    assert [frame.split("\n")[:15] for frame in frames[:-1]] == [VIEWS[1, 1, f] for f in facings]


def test_steiner_with_no_terminal_is_a_still_or_a_png(server, tmp_path):
    still = server.run("steiner 5 4 3")
    assert still.returncode == 0
    assert "▀" in still.stdout.decode() and b"\x1b[38;" in still.stdout
    assert b"ssh -t" in still.stderr
    png = server.run("steiner 5 4 3 --size 90 --png").stdout
    assert Image.open(io.BytesIO(png)).size == (90, 90)
    mazehall("steiner", 5, 4, 3, "--size", 90, "-o", tmp_path / "chain.png", check=True)
    assert (tmp_path / "chain.png").read_bytes() == png


@pytest.mark.parametrize("command", ["lobby crypt", "watch ada", "daily", "resume ABCD2345"])
def test_what_needs_a_terminal_says_how_to_get_one(server, command):
    done = server.run(command)
    assert done.returncode == 2
    assert f"ssh -t -p {server.ports['ssh']} play@localhost {command}" in done.stderr.decode()


def test_ssh_and_telnet_meet_in_one_lobby(server, tmp_path):
    ada = server.ssh("lobby crypt --map first-steps --bots off", "ada", new_key(tmp_path / "ada"))
    ada.see(f"ssh -t -p {server.ports['ssh']} play@localhost lobby crypt")
    bob = server.telnet().see("Get lost")
    bob.command("name bob")
    bob.command("lobby crypt")
    bob.press("t", "привет, ada", "enter", "r")
    ada.see("bob (guest): привет, ada", "✓ bob")
    ada.press("r")
    for player in (ada, bob):
        player.see("Find the goal!")
        player.command("settings view classic")
    ada.see("▐B▌")
    ada.press("f")
    bob.see("█A█")


def test_play_needs_no_server(tmp_path):
    lines, moves = WALKS[0]
    (tmp_path / "room.txt").write_text("\n".join(lines))
    with Program([MAZEHALL, "play", "dungeon", tmp_path / "room.txt"]) as player:
        player.see(DUNGEON_PROMPT)
        player.press(moves[0][0])
        player.until(lambda: player.shows(moves[0][1]))
        player.press("q")
        assert player.ended() == 0
        assert player.restored
    piped = mazehall("play", "maze", "sample", input=b"r")
    assert piped.stdout.decode().split("\n")[17:32] == VIEWS[1, 1, "east"]


def test_a_result_that_was_shown_survives_kill_9_and_plays_in_asciinema(tmp_path):
    with Server(tmp_path) as first:
        player = first.ssh("maze first-steps", "ada", new_key(tmp_path / "ada")).see("steps 0")
        player.press(solution(formats.read(bundled.source("first-steps")).map))
        player.see("You reached the goal!")
        first.process.kill()
    with Server(tmp_path) as second:
        (score,) = json.loads(second.run("scores first-steps --json").stdout)
        assert (score["name"], score["steps"]) == ("ada", 11)
        (tmp_path / "run.cast").write_bytes(second.run(f"replay {score['run_id']} --cast").stdout)
        words = [need("asciinema"), "play", "--speed", 20, tmp_path / "run.cast"]
        viewer = second.start(words, ASCIINEMA_CONFIG_HOME=str(tmp_path))
        assert viewer.ended() == 0
        assert "★ 11 steps, par 11" in viewer.text


@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("yes lr | {} play maze sample | head -1", 0, ""),
        ("{} play maze <&-", 0, ""),
        ("{} steiner 5 2>&- </dev/null | grep -q ▀", 0, ""),
        ("{} steiner 5 --size 9 -o - | grep -aq PNG", 0, ""),
        ("{} play maze </dev/null >/dev/full", 1, "No space left"),
        ("{} play maze nosuch", 1, "one of: first-steps, sample"),
    ],
)
def test_local_play_in_odd_pipelines(line, status, errors):
    done = subprocess.run(
        line.format(MAZEHALL), shell=True, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == status
    assert errors in done.stderr and bool(errors) == bool(done.stderr)
