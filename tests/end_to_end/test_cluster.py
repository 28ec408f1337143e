"""Two nodes on real PostgreSQL and Redis, behind real haproxy: what is shared, and each failure."""

import re
import signal
import subprocess

import pytest

from mazehall.server.cluster.redis_bus import LEASE
from mazehall.server.lobby.room import MAX_SILENCE
from mazehall.server.lobby.services import HEARTBEAT
from mazehall.server.store import Store
from tests.cluster import CORRIDOR, Cluster, Node
from tests.engines import Postgres, Redis
from tests.programs import mazehall, need, new_key, wait_for
from tests.wire import Wire

CRYPT = "lobby crypt --map corridor --above --bots off --code SESAME"
first_start = pytest.mark.parametrize("migrated", [None], ids=["no tables"])


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as engine:
        yield engine


@pytest.fixture(scope="module")
def migrated(postgres, tmp_path_factory):
    """Copying a database is quicker than having each node get ready to migrate one."""
    postgres.start()
    Store.open(tmp_path_factory.mktemp("unused"), url := postgres.new_database()).close()
    return url


@pytest.fixture
def cluster(postgres, migrated, tmp_path):
    need("haproxy")
    postgres.start()
    with Redis() as redis, Cluster(tmp_path, postgres.new_database(migrated), redis) as cluster:
        yield cluster


@pytest.fixture
def key(tmp_path):
    return new_key(tmp_path / "ada")


@pytest.fixture
def admin(cluster, tmp_path):
    """Who to run a command as, to be admin."""
    key = new_key(tmp_path / "root")
    where = ("--data", tmp_path / "unused", "--database-url", cluster.database_url)
    assert mazehall("admin", "add", f"{key}.pub", *where).returncode == 0
    return {"user": "admin", "key": key}


def meet(one, other, key=None):
    """Ada opens a lobby on one node, and Bob joins it from the other."""
    ada = one.ssh(CRYPT, "ada", key).see("SESAME")
    bob = other.ssh(CRYPT, "bob").see("SESAME")
    ada.see("bob")
    return ada, bob


def start(*players):
    for player in players:
        player.press("r")
    for player in players:
        player.see("round 1")


def run_until(text, *players):
    def step():
        for player in players:
            player.press("right")

    for player in players:
        player.until(lambda player=player: text in player.text or step())


def host_key(node):
    words = [need("ssh-keyscan"), "-t", "ed25519", "-p", str(node.ports["ssh"]), "127.0.0.1"]
    return subprocess.run(words, capture_output=True, check=True).stdout.split()[-1]


def test_a_dead_owner_is_noticed_within_ten_seconds_and_after_its_lease_has_lapsed():
    assert LEASE <= MAX_SILENCE * HEARTBEAT <= 10 - HEARTBEAT


@first_start
def test_players_share_lobbies_chat_names_scores_and_seats(cluster, key):
    one, other = cluster.pair()
    door = cluster.balancer(one, other)
    assert host_key(one) == host_key(other) == host_key(door)

    ada = one.ssh(CRYPT, "ada", key).see("SESAME")
    guest = other.telnet().see("You are")
    guest.command("name ADA")
    guest.see("ADA is taken")
    guest.command(CRYPT)
    guest.see("SESAME")
    guest.press("thello there\r")
    ada.see("hello there")
    eye = door.ssh("watch ada --code SESAME", "eye").see("hello there")
    people = door.data_of("who")
    assert len(people) == 3 and "crypt" not in str(people)

    start(ada, guest)
    code = guest.until(lambda: re.search(r"resume (\w{8})", guest.text))[1]
    ada.kill()
    guest.kill()
    ada, guest = other.ssh(key=key).see("round 1"), one.ssh(f"resume {code}").see("round 1")
    eye.see("is back")
    run_until("Saved as replay 1", ada, guest)
    eye.see("won")
    assert one.data_of("scores --mode race") == []  # the round was private
    assert one.data_of("scores", key=key)["rounds"] == {"race": 1}
    assert one.data_of("scores", key=key) == other.data_of("scores", key=key)

    door.ssh("lobby vault --mode tag").see("vault")
    for node in (one, other):
        assert [(o["name"], o["mode"]) for o in node.data_of("lobbies")] == [("vault", "tag")]


def test_solo_games_are_watched_and_resumed_across_nodes_and_the_daily_maze_is_one(cluster, key):
    one, other = cluster.pair()
    ada = one.ssh("dungeon corridor", "ada", key).see("Steps 0")
    eye = other.ssh("watch ada").see("watching ada")
    ada.press("r")
    eye.see("Steps 1")
    again = other.ssh("resume", key=key).see("Steps 1")  # from a connection that is still open
    again.press("r")
    again.see("Steps 2").kill()
    third = one.ssh("resume", key=key).see("Steps 2")
    third.press("rr")
    third.see("You reached the goal")
    assert [score["name"] for score in other.data_of("scores corridor")] == ["ada"]

    one.ssh("daily", key=key).see("Your ranked try")
    taken_over = other.ssh("daily", key=key).see("Your ranked try")
    taken_over.press("xy")
    taken_over.see("You gave up")
    mazes = [node.run("download daily", key=key).stdout for node in (one, other)]
    assert mazes[0] and mazes[0] == mazes[1]


async def test_a_browser_comes_back_to_its_game_on_another_node(cluster, admin):
    door = cluster.balancer(*cluster.pair())
    async with Wire(ports=door.ports) as wire:
        asleep = await (await wire.web(secret="a" * 64, link="play=first-steps")).see("steps 0")
        asleep.press("f")
        await asleep.see("steps 1")
        await (await wire.web(secret="a" * 64, way_back="resume")).see("first-steps", "steps 1")
        seen = door.data_of("status", **admin)["players"]
    assert len({player["node"] for player in seen}) == 2
    assert {player["address"] for player in seen} == {"127.0.0.1"}


def test_admins_reach_every_node_even_one_that_starts_later(cluster, admin, key):
    one, other = cluster.pair()
    door = cluster.balancer(one, other)
    assert one.run("upload passage", input=CORRIDOR, **admin).returncode == 0
    assert b"#p   >#" in other.run("download passage").stdout
    assert one.run("remove passage", **admin).returncode == 0
    wait_for(lambda: "passage" not in str(other.data_of("maps")))

    visitors = [door.telnet().see("You are") for _ in range(2)]
    seen = door.data_of("status", **admin)["players"]
    assert len({player["node"] for player in seen}) == 2
    assert {player["address"] for player in seen} == {"127.0.0.1"}  # and not the balancer's
    one.run("announce tea time", **admin)
    for visitor in visitors:
        visitor.see("tea time")

    eve_key = new_key(cluster.folder / "eve")
    ada, bob, eve = (
        other.ssh(user=name, key=own).see("You are")
        for name, own in (("ada", key), ("bob", None), ("eve", eve_key))
    )
    for command in ("mute ada", "kick bob", "ban eve"):
        assert one.run(command, **admin).returncode == 0
    assert bob.ended() and b"disconnected you" in bob.raw
    assert eve.ended() and b"banned" in eve.raw
    later = cluster.node("node3")
    assert b"banned" in later.run("who", key=eve_key).stderr
    for node in (other, later):
        ada = node.ssh(f"lobby mute{node.ports['ssh']} --private", key=key).see("--code")
        ada.press("thello\r")
        ada.see("muted")


def test_a_node_is_killed(cluster, key):
    one, other = cluster.pair()
    door = cluster.balancer(one, other)
    ada, bob = meet(one, other, key)
    start(ada, bob)
    run_until("Saved as replay 1", ada, bob)
    one.process.kill()
    assert ada.ended()
    ada = door.ssh(key=key).see("You are ada")
    bob.see("server has stopped")
    bob.command(CRYPT)
    bob.see("SESAME")
    ada.command(CRYPT)
    bob.see("ada")
    assert door.data_of("scores", key=key)["rounds"] == {"race": 1}


def test_a_paused_owner_wakes_to_find_its_lobby_and_names_taken(cluster):
    one, other = cluster.pair()
    ada, bob = meet(one, other)
    start(ada, bob)
    one.process.send_signal(signal.SIGSTOP)
    bob.see("server has stopped")
    bob.command(CRYPT)
    bob.see("SESAME")
    other.ssh(user="ada").see("You are ada")
    one.process.send_signal(signal.SIGCONT)
    ada.until(lambda: re.search(r"You are \w+-\d{4}", ada.text) or ada.press("ctrl-l"))
    ada.command(CRYPT)
    ada.see("SESAME")
    start(ada, bob)
    run_until("Saved as replay 1", ada, bob)
    assert len(one.data_of("who")) == 3


def test_a_node_gets_sigterm(cluster):
    one, other = cluster.pair()
    door = cluster.balancer(one, other)
    one.ssh("lobby vault --code BARLEY").see("BARLEY")
    waiting = other.ssh("lobby vault --code BARLEY").see("BARLEY")
    ada, bob = meet(one, other)
    start(ada, bob)
    one.process.terminate()
    waiting.see("restarting")
    assert one.get("/health")[0] == 503
    assert one.run("who").returncode
    wait_for(lambda: "telnet/node1 is DOWN" in door.log, lambda: door.log)
    for _ in range(2):
        door.telnet().see("You are")
    assert one.process.poll() is None
    run_until("Saved as replay 1", ada, bob)
    assert one.process.wait(30) == 0
    ada.ended()
    assert ada.restored
    bob.see("restarting")
    bob.command(CRYPT)
    bob.see("SESAME")


def test_at_its_deadline_a_node_stops_and_its_solo_games_are_held(cluster, key):
    node = cluster.node("node1", "--drain-timeout", "0.5")
    node.ssh("dungeon corridor", "cy", key).see("Steps 0")
    start(*meet(node, node))
    node.process.terminate()
    assert node.process.wait(30) == 0
    cluster.node("node2").ssh("resume", key=key).see("corridor", "Steps 0")


def test_redis_is_down_as_one_node_runs_and_another_starts(cluster):
    one = cluster.node("node1")
    ada = one.ssh(CRYPT, "ada").see("SESAME")
    solo = one.ssh("dungeon corridor", "cy").see("Steps 0")
    cluster.redis.stop()
    other = cluster.node("node2")
    ada.see("Lobbies are closed")
    bob = other.ssh(user="bob").see("You are bob")
    bob.command(CRYPT)
    bob.see("Lobbies are closed")
    solo.press("rrrr")
    solo.see("You reached the goal")
    assert [score["name"] for score in other.data_of("scores corridor")] == ["cy"]
    assert one.get("/health")[0] == other.get("/health")[0] == 200

    cluster.redis.start()
    for node, player in ((one, ada), (other, bob)):
        node.wait_for_bus(up=True)
        player.command(CRYPT)
        player.see("SESAME")
    ada.see("bob")
    assert [person["name"] for person in other.data_of("who")] == ["ada", "bob", "cy"]
    assert cluster.redis.password not in one.log + other.log


def test_postgresql_is_down(cluster, postgres, admin):
    one, other = cluster.pair()
    assert one.run("status", **admin).returncode == 0
    ada, bob = meet(one, other)
    postgres.stop()
    start(ada, bob)
    solo = other.ssh("dungeon corridor").see("Steps 0")
    solo.press("rrrr")
    solo.see("Not saved yet")
    upload = one.run("upload passage", input=CORRIDOR, **admin)
    assert upload.returncode and b"database" in upload.stderr
    run_until("Not saved yet", ada, bob)

    ports = ("--ssh-port", "0", "--telnet-port", "0")
    where = ("--data", cluster.folder / "late", "--database-url", cluster.database_url)
    late = mazehall("serve", *ports, *where)
    assert late.returncode and late.stderr.count(b"\n") == 1 and b"unavailable" in late.stderr
    assert postgres.password not in late.stderr.decode() + one.log + other.log

    postgres.start()
    assert one.run("upload passage", input=CORRIDOR, **admin).returncode == 0
    solo.see("Saved as replay")
    ada.see("Saved as replay")


@first_start
def test_a_server_moves_from_sqlite_with_its_host_key_and_all_it_stored(cluster, key):
    with Node(cluster.folder / "single", "--maps", cluster.folder / "maps") as single:
        ada = single.ssh("dungeon corridor", "ada", key).see("Steps 0")
        ada.press("rrrr")
        ada.see("You reached the goal")
        before = host_key(single), single.data_of("scores corridor")
    copy = ("copy-store", "--data", single.data, "--database-url", cluster.database_url)
    assert mazehall(*copy).returncode == 0
    assert b"not empty" in mazehall(*copy).stderr
    node = cluster.node("node1")
    assert (host_key(node), node.data_of("scores corridor")) == before
    assert node.run("replay 1 --cast").returncode == 0
    node.ssh(key=key).see("You are ada")
