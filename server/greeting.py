"""What the host reads when the server has started: how to connect, and what to do next."""

import shlex
import socket

from mazehall.server.store import admins
from mazehall.server.transport import admin_keys
from mazehall.server.wiring import Hall


def greeting(hall: Hall, ports: dict[str, int], fingerprints: list[str]) -> str:
    settings = hall.settings
    here = socket.gethostname() if settings.host in ("0.0.0.0", "::") else settings.host
    host, public_port = settings.public_address or (here, None)
    metrics = (
        f"[{settings.metrics_host}]" if ":" in settings.metrics_host else settings.metrics_host
    )
    ways = {
        "ssh": f"ssh -p {public_port or ports.get('ssh')} play@{host}",
        "telnet": f"telnet {host} {ports.get('telnet')}",
        "petscii": f"a Commodore: {host}:{ports.get('petscii')}",
        "metrics": f"metrics: http://{metrics}:{ports.get('metrics')}/metrics",
    }
    lines = [f"{settings.name} is open.", *(f"  {ways[name]}" for name in ports)]
    usual, rsa = fingerprints
    lines += [f"Host key: {usual}", f"  for clients without Ed25519, RSA: {rsa}"]
    lines.append(f"Data: {settings.data}")
    if settings.host in ("localhost", "::1") or settings.host.startswith("127."):
        lines.append("Only this machine can connect. To open it to others: --host 0.0.0.0")
    if not hall.store.call(admins.listing) and not admin_keys.fingerprints_in(
        admin_keys.file_of(settings)
    ):
        data = shlex.quote(str(settings.data))
        lines.append(f"Nobody is admin. To add a key: mazehall admin add KEY.pub --data {data}")
    return "\n".join(lines)
