"""What the reference servers and their clients agree on."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import Any

import asyncssh
from asyncssh.mac import get_mac_algs

HOST = "127.0.0.1"
# What OpenSSH 9 negotiates with Mazehall, as `ssh -v` shows. asyncssh has UMAC only where libnettle
# is installed; elsewhere OpenSSH takes the HMAC.
CIPHER, KEX = "aes128-ctr", "curve25519-sha256"
_UMAC, _HMAC = "umac-64-etm@openssh.com", "hmac-sha2-256-etm@openssh.com"
MAC = _UMAC if _UMAC.encode() in get_mac_algs() else _HMAC
COMPRESSION = [
    "none",
    "zlib@openssh.com",
]  # as OpenSSH lists them, so bare asyncssh picks the first


async def listen_for_ssh(factory: Callable[[], asyncssh.SSHServer], **options: Any) -> int:
    server = await asyncssh.create_server(
        factory,
        HOST,
        0,
        backlog=1024,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encryption_algs=[CIPHER],
        mac_algs=[MAC],
        kex_algs=[KEX],
        compression_algs=None,
        agent_forwarding=False,
        gss_host=None,
        max_startups=None,
        **options,
    )
    return server.get_port()


async def serve(ports: dict[str, int], told: Callable[[bytes], object]) -> None:
    """Announce the ports as Mazehall does, then take lines from the benchmark until it goes."""
    gc.freeze()
    lines = asyncio.StreamReader()
    loop = asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
    ways = {"ssh": "ssh -p", "telnet": f"telnet {HOST}"}
    print("\n".join(f"{ways[name]} {port}" for name, port in ports.items()), flush=True)
    async for line in lines:
        told(line)
