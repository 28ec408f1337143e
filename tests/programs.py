"""The real server as a process, and the real client programs to point at it."""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

from tests import data_folder
from tests.display import PATIENCE, Display, typed
from tests.engines import missing

MAZEHALL = str(Path(sys.executable).with_name("mazehall"))
SSH_OPTIONS = [
    *("-F", os.devnull),
    *("-o", "StrictHostKeyChecking=no"),
    *("-o", f"UserKnownHostsFile={os.devnull}"),
    *("-o", "IdentityAgent=none"),
    *("-o", "IdentitiesOnly=yes"),
    *("-o", "LogLevel=ERROR"),
]
_PORTS = {
    "ssh": r"ssh -p (\d+)",
    "telnet": r"telnet \S+ (\d+)",
    "petscii": r"Commodore: \S+:(\d+)",
    "web": r"a browser: .*:(\d+)/",
    "metrics": r":(\d+)/metrics",
}


def environment(**extra):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("MAZEHALL_", "LC_"))}
    for name in ("NO_COLOR", "COLORTERM", "COLUMNS", "LINES"):
        kept.pop(name, None)
    return kept | {"LANG": "C.UTF-8"} | extra


def need(program):
    return shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin") or missing(program)


def wait_for(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting.\n{explain()}"
        time.sleep(0.02)
    return value


def mazehall(*words, **options):
    return _run([MAZEHALL, *words], **options)


def new_key(path):
    """Make an SSH key. Its public half is beside it, as NAME.pub."""
    _run([need("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def _run(words, input=b"", **options):
    options.setdefault("env", environment())
    words = [str(word) for word in words]
    return subprocess.run(words, input=input, capture_output=True, timeout=120, **options)


class Program(Display):
    """A program on a pseudo-terminal."""

    def __init__(self, words, size=(80, 24), **variables):
        super().__init__(*size)
        self._fd, far_end = pty.openpty()
        self.resize(*size)
        self.process = subprocess.Popen(
            [str(word) for word in words],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=environment(**{"TERM": "xterm-256color"} | variables),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        if self._fd is not None:
            os.close(self._fd)
            self._fd = None

    def press(self, *keys):
        os.write(self._fd, typed(keys))

    def command(self, line):
        self.press(f"/{line}\r")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def until(self, condition):
        return wait_for(lambda: self._read() or condition(), lambda: self.text)

    def see(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))
        return self

    def ended(self):
        """The exit status."""
        self.until(lambda: self.process.poll() is not None)
        self._read()
        return self.process.returncode

    def _read(self):
        try:
            while select.select([self._fd], [], [], 0)[0] and (data := os.read(self._fd, 1 << 16)):
                self.raw += data
        except OSError:
            pass  # the program has ended


class Server:
    """`mazehall serve` on ports of its own. On leaving, its log must hold no fault."""

    def __init__(self, folder, *options, first_start=False, **popen):
        # The ports are read from the greeting, which would show the public one and not ours.
        assert "--public-address" not in options
        folder.mkdir(parents=True, exist_ok=True)
        self.data, self._log = folder / "data", folder / f"log-{time.monotonic_ns()}"
        self._clients = []
        if not first_start:
            is_node = "--database-url" in options
            (data_folder.add_rsa_key if is_node else data_folder.prepare)(self.data)
        ports = [word for name in _PORTS for word in (f"--{name}-port", "0")]
        words = [MAZEHALL, "serve", "--data", self.data, *ports, *options]
        popen.setdefault("env", environment())
        with self._log.open("w") as log:
            self.process = subprocess.Popen(map(str, words), stdout=log, stderr=log, **popen)
        wait_for(lambda: "Host key" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        found = {name: re.search(pattern, self.log) for name, pattern in _PORTS.items()}
        self.ports = {name: int(match[1]) for name, match in found.items() if match}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        assert "raceback" not in self.log, self.log

    @property
    def log(self):
        return self._log.read_text()

    def hang_up(self):
        while self._clients:
            self._clients.pop().kill()

    def ssh_options(self, key=None):
        """For ssh, scp and sftp alike."""
        identity = ["-i", key] if key else ["-o", "PubkeyAuthentication=no"]
        return [*SSH_OPTIONS, "-o", f"Port={self.ports['ssh']}", *identity]

    def run(self, command, user="play", key=None, input=b""):
        """An SSH command with no terminal."""
        words = [need("ssh"), *self.ssh_options(key), f"{user}@127.0.0.1", *command.split()]
        return _run(words, input)

    def ssh(self, command="", user="play", key=None, **terminal):
        options = [*self.ssh_options(key), "-t", "-o", "SendEnv=LANG NO_COLOR COLORTERM"]
        return self.start(
            [need("ssh"), *options, f"{user}@127.0.0.1", *command.split()], **terminal
        )

    def telnet(self, **terminal):
        return self.start([need("telnet"), "127.0.0.1", self.ports["telnet"]], **terminal)

    def start(self, words, **terminal):
        """A program that is killed with the server."""
        self._clients.append(Program(words, **terminal))
        return self._clients[-1]
