"""Nodes on one PostgreSQL database and one Redis, and haproxy in front of them."""

import http.client
import json
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tests.programs import Server, need, wait_for

HAPROXY_CFG = Path(__file__).parent.parent / "deploy" / "haproxy.cfg"
BALANCER = "127.0.0.2"  # only it may send PROXY headers, so a test can also pick a node itself
CORRIDOR = b"#######\n#p   >#\n#######\n"


class Cluster(ExitStack):
    """All that it starts is ended when it is."""

    def __init__(self, folder, database_url, redis):
        super().__init__()
        self.folder, self.database_url, self.redis = folder, database_url, redis
        (folder / "maps").mkdir()
        (folder / "maps" / "corridor.txt").write_bytes(CORRIDOR)

    def node(self, name, *options):
        node = Node(
            self.folder / name,
            *("--database-url", self.database_url, "--redis-url", self.redis.url),
            *("--proxy-protocol", BALANCER, "--maps", self.folder / "maps", *options),
        )
        self.enter_context(node)
        self.callback(node.process.kill)  # or it would wait for its rounds
        return node

    def pair(self):
        """Two nodes that start together."""
        with ThreadPoolExecutor() as threads:
            return list(threads.map(self.node, ("node1", "node2")))

    def balancer(self, *nodes):
        return self.enter_context(Balancer(self.folder, nodes))


class Node(Server):
    def data_of(self, command, **who):
        done = self.run(f"{command} --json", **who)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def get(self, path):
        """The status and body of a page on the metrics port."""
        connection = http.client.HTTPConnection("127.0.0.1", self.ports["metrics"])
        try:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def wait_for_bus(self, up):
        wait_for(lambda: f"mazehall_bus_up {float(up)}" in self.get("/metrics")[1])


class Balancer(Node):
    """haproxy with the project's own file, in which only addresses and sizes are changed."""

    def __init__(self, folder, nodes):
        self._log, self._clients = folder / "haproxy.log", []
        anywhere = ("127.0.0.1", 0)
        with (
            socket.create_server(anywhere) as ssh,
            socket.create_server(anywhere) as telnet,
            socket.create_server(anywhere) as web,
        ):
            sockets = {"ssh": ssh, "telnet": telnet, "web": web}
            self.ports = {name: sock.getsockname()[1] for name, sock in sockets.items()}
            changes = {
                r"maxconn \d+": "maxconn 100",
                r"resolvers containers\n +parse-resolv-conf": "",
                "resolvers containers": f"source {BALANCER}",
                "bind :2222": f"bind fd@{ssh.fileno()}",
                "bind :2323": f"bind fd@{telnet.fileno()}",
                "bind :2280": f"bind fd@{web.fileno()}",
            }
            for number, node in enumerate(nodes, 1):
                at = {name: f"127.0.0.1:{port}" for name, port in node.ports.items()}
                check = f"check port {node.ports['metrics']}"
                changes[f"node{number}:2222 check port 9100"] = f"{at['ssh']} {check}"
                changes[f"node{number}:2323"] = at["telnet"]
                changes[f"node{number}:2280"] = at["web"]
            self._start(folder / "haproxy.cfg", changes, [one.fileno() for one in sockets.values()])

    def _start(self, path, changes, sockets):
        text = HAPROXY_CFG.read_text()
        for pattern, replacement in changes.items():
            text, count = re.subn(pattern, replacement, text)
            assert count == 1, pattern
        path.write_text(text)
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [need("haproxy"), "-db", "-f", path], stdout=log, stderr=log, pass_fds=sockets
            )
