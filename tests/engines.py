"""A throw-away PostgreSQL or Redis, on a loopback port and in a folder of its own.

    with Redis() as redis:
        bus = RedisBus(redis.url)
        redis.stop()            # a crash; start() brings it back on the same port
        with redis.paused():    # hung: it accepts connections and answers nothing
            ...

Without the program or its driver the test is skipped, or fails if MAZEHALL_REQUIRE_ENGINES=1.
Valkey serves where there is no Redis. MAZEHALL_TEST_REDIS=valkey-server, or a path, chooses one.
"""

import contextlib
import importlib.util
import itertools
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

START_SECONDS = 60


def missing(what):
    """Skips the test, or fails it where the engines are required."""
    if os.environ.get("MAZEHALL_REQUIRE_ENGINES") == "1":
        pytest.fail(f"{what} is not installed, and MAZEHALL_REQUIRE_ENGINES=1", pytrace=False)
    pytest.skip(f"{what} is not installed")


def _require_driver(module):
    if importlib.util.find_spec(module) is None:
        missing(f"The cluster extra ({module})")


class _Engine:
    crash_signal = signal.SIGKILL

    def __enter__(self):
        self.process = None
        self.account = {}
        self.password = secrets.token_hex(12)
        with contextlib.ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory("-mazehall")))
            # Bound but never listening: the port stays ours while the engine is stopped.
            keeper = stack.enter_context(socket.socket())
            keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            keeper.bind(("127.0.0.1", 0))
            self.port = keeper.getsockname()[1]
            self.command = self._prepare()
            stack.callback(self.stop)
            self.start()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def start(self):
        """Returns once the engine answers. Does nothing if it is running."""
        if self.process:
            return
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command, stdout=output, stderr=output, cwd=self.folder, **self.account
            )
        deadline = time.monotonic() + START_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.02)

    def stop(self):
        """Ends it as a crash would. PostgreSQL keeps what was committed, and Redis nothing."""
        if self.process:
            self.process.send_signal(self.crash_signal)
            self.process.wait()
            self.process = None

    @contextlib.contextmanager
    def paused(self):
        self.process.send_signal(signal.SIGSTOP)
        family = [self.process.pid, *_children(self.process.pid)]
        try:
            _signal(family, signal.SIGSTOP)
            yield
        finally:
            _signal(reversed(family), signal.SIGCONT)


class Postgres(_Engine):
    """`url` is an empty database, and `new_database()` gives the URL of another."""

    crash_signal = signal.SIGQUIT

    @property
    def url(self):
        return self._url("postgres")

    def new_database(self, copy_of=None):
        """`copy_of` is the URL of a database that nobody has open."""
        name = f"hall{next(self._numbers)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template0"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def execute(self, statement, url=None):
        import psycopg

        with psycopg.connect(url or self.url, autocommit=True) as connection:
            connection.execute(statement)

    def _url(self, database):
        return f"postgresql://mazehall:{self.password}@127.0.0.1:{self.port}/{database}"

    def _prepare(self):
        _require_driver("psycopg")
        debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
        newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
        initdb = newest or shutil.which("initdb") or missing("PostgreSQL")
        self._numbers = itertools.count(1)
        (self.folder / "password").write_text(self.password)
        if os.geteuid() == 0:  # which PostgreSQL refuses
            user = pwd.getpwnam("nobody")
            self.account = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                os.chown(path, user.pw_uid, user.pw_gid)
        options = "-D data -U mazehall --pwfile password -A md5 -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [initdb, *options.split()],
            check=True,
            stdout=subprocess.DEVNULL,
            cwd=self.folder,
            **self.account,
        )
        return [
            Path(initdb).resolve().with_name("postgres"),
            *("-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""),
            *("-c", "fsync=off", "-c", "shared_buffers=32MB"),
        ]

    def _answers(self):
        import psycopg

        with contextlib.suppress(psycopg.OperationalError):
            self.execute("SELECT 1")
            return True
        return False


class Redis(_Engine):
    @property
    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def execute(self, *command):
        import redis

        with redis.Redis.from_url(self.url, decode_responses=True, protocol=2) as client:
            return client.execute_command(*command)

    def _prepare(self):
        _require_driver("redis")
        options = ("--bind", "127.0.0.1", "--port", str(self.port), "--save", "")
        return [_redis_program(), *options, "--requirepass", self.password]

    def _answers(self):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", self.port)):
                return False
        return self.execute("PING")


def _redis_program():
    if chosen := os.environ.get("MAZEHALL_TEST_REDIS"):
        if found := shutil.which(chosen):
            return Path(found).absolute()
        pytest.fail(f"MAZEHALL_TEST_REDIS names no program: {chosen}", pytrace=False)
    return shutil.which("redis-server") or shutil.which("valkey-server") or missing("Redis")


def _children(parent):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == parent:
                yield int(stat.parent.name)


def _signal(pids, number):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)
