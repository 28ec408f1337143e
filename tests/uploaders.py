"""An admin with the real client programs, at a hall in the test's own process."""

import asyncio
import subprocess
from typing import NamedTuple

import asyncssh

from mazehall.server.store import admins, maps
from tests.display import PATIENCE
from tests.programs import SSH_OPTIONS, environment, need

GOOD = b"#####\n#p >#\n#####\n"
LONGER = b"######\n#p  >#\n######\n"
IMPORTED = b"XXXXX\r\nXS.EX\r\nXXXXX\r\n"  # its native text has another length
BAD = b"WN.. .N.E\nW.S .SE.\n"
CAUSE = "line 2, column 1: expected four characters, found 'W.S'"
# A map that is still a map wherever it is cut short.
TALL = b"#p>" + b"#" * 996 + b"\n" + (b"#" * 999 + b"\n") * 2000
HOST = "admin@127.0.0.1"


class Done(NamedTuple):
    status: int
    text: str


class Uploader:
    def __init__(self, hall, folder):
        self.hall, self.folder = hall, folder
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        self.file("key", self.key.export_private_key()).chmod(0o600)
        hall.store.call(admins.add, self.key.get_fingerprint(), "", "", 0)

    @property
    def stored(self):
        """The version in use, by name."""
        _, uploads = self.hall.store.call(maps.changes)
        return {name: upload.version for name, upload in uploads.items() if upload}

    def file(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def words(self, client):
        """A client's command line, such as "scp -O", with what it needs to connect."""
        program, *options = client.split()
        if program == "curl":
            self.file("key.pub", self.key.export_public_key())
            options += ["-sS", "--insecure", "--noproxy", "*", "--user", "admin:"]
            options += ["--key", self.folder / "key", "--pubkey", self.folder / "key.pub"]
        elif program.startswith("p"):
            subprocess.run([need("puttygen"), "key", "-o", "key.ppk"], cwd=self.folder, check=True)
            path = self.hall.settings.data / "ssh_host_ed25519_key"
            host_key = asyncssh.read_private_key(path).get_fingerprint()
            options += [
                "-batch",
                "-noagent",
                "-P",
                self.hall.invitations.ssh_port,
                "-hostkey",
                host_key,
            ]
            options += ["-i", self.folder / "key.ppk"]
        else:
            options += [
                *SSH_OPTIONS,
                "-o",
                f"Port={self.hall.invitations.ssh_port}",
                "-i",
                self.folder / "key",
            ]
        return [need(program), *map(str, options)]

    async def start(self, client, *words, stdin=subprocess.DEVNULL):
        return await asyncio.create_subprocess_exec(
            *self.words(client),
            *words,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.folder,
            env=environment(HOME=str(self.folder)),
            start_new_session=True,
        )

    async def run(self, client, *words, stdin=subprocess.DEVNULL):
        process = await self.start(client, *words, stdin=stdin)
        output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        return Done(process.returncode, output.decode(errors="replace"))

    async def batch(self, *lines, client="sftp"):
        self.file("batch", "\n".join([*lines, ""]).encode())
        return await self.run(client, "-b", "batch", HOST)

    async def send(self, client, *files):
        """Upload files by any route."""
        if client == "ssh":
            (file,) = files
            with (self.folder / file).open("rb") as stdin:
                return await self.run(client, HOST, "upload", file.split(".")[0], stdin=stdin)
        if "sftp" in client:
            return await self.batch(*(f'put "{file}"' for file in files), client=client)
        return await self.run(client, *files, f"{HOST}:")

    def connect(self, user="admin", **options):
        return connect(self.hall, user, **{"client_keys": [self.key]} | options)


def connect(hall, user, **options):
    return asyncssh.connect(
        "127.0.0.1",
        hall.invitations.ssh_port,
        username=user,
        known_hosts=None,
        config=None,
        agent_path=None,
        **options,
    )
