"""What the host reads when the server has started: how to connect, and what to do next."""

import shlex
import socket
import sys

from mazehall.server.runtime.addresses import is_loopback
from mazehall.server.store import admins
from mazehall.server.transport import admin_keys
from mazehall.server.wiring import Hall


def greeting(hall: Hall, ports: dict[str, int], fingerprints: list[str]) -> str:
    settings = hall.settings
    host, public_port = settings.public_address or (_reached_at(settings.host), None)
    web_host = settings.web_host or settings.host
    page = _url(_reached_at(web_host), ports.get("web"))
    ways = {
        "ssh": f"ssh -p {public_port or ports.get('ssh')} play@{host}",
        "telnet": f"telnet {host} {ports.get('telnet')}",
        "petscii": f"a Commodore: {host}:{ports.get('petscii')}",
        "web": f"a browser: {settings.public_url} ({page})"
        if settings.public_url
        else f"a browser: {page}",
        "metrics": f"metrics: {_url(settings.metrics_host, ports.get('metrics'))}metrics",
    }
    lines = [f"{settings.name} is open.", *(f"  {ways[name]}" for name in ports)]
    usual, rsa = fingerprints
    lines += [f"Host key: {usual}", f"  for clients without Ed25519, RSA: {rsa}"]
    lines.append(f"Data: {settings.data}")
    if is_loopback(settings.host) and is_loopback(web_host):
        opening = "--host 0.0.0.0, or MAZEHALL_HOST=0.0.0.0"
        lines.append(f"Only this machine can connect. To open it to others: {opening}")
    if "web" in ports and not (is_loopback(web_host) or settings.public_url.startswith("https:")):
        lines.append("The page is not encrypted. For others to use it, see docs/browser.md.")
    if not hall.store.call(admins.listing) and not admin_keys.fingerprints_in(
        admin_keys.file_of(settings)
    ):
        adding = shlex.join([sys.argv[0], "admin", "add", "KEY.pub", "--data", str(settings.data)])
        lines.append(f"Nobody is admin. To add a key: {adding}")
    return "\n".join(lines)


def _reached_at(host: str) -> str:
    return socket.gethostname() if host in ("0.0.0.0", "::") else host


def _url(host: str, port: int | None) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
