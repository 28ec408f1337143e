"""What the reference servers and their clients agree on."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import Any

import asyncssh

HOST = "127.0.0.1"
# Mazehall offers both. They are its cheapest, which makes the floor as low as it can be.
CIPHER, KEX = "aes128-gcm@openssh.com", "curve25519-sha256"


async def listen_for_ssh(factory: Callable[[], asyncssh.SSHServer], **options: Any) -> int:
    server = await asyncssh.create_server(
        factory,
        HOST,
        0,
        backlog=1024,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encryption_algs=[CIPHER],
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
