"""`mazehall serve`."""

from collections.abc import Callable
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from mazehall.server import app
from mazehall.server.cli import common
from mazehall.server.cli.common import F, setting
from mazehall.server.runtime import logs
from mazehall.server.runtime.addresses import Network
from mazehall.server.runtime.branding import hall_name, welcome_in
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.settings import PlayerMaps, Settings

COUNT = {"type": click.IntRange(1, 10**9), "metavar": "N"}
MAX_SECONDS = 10**9
USUAL_PORTS = {"http": 80, "https": 443}


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A bad option is one line, like any other failure to start."""
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise Refusal(error.format_message(), USAGE) from None


def seconds(text: str) -> float:
    if not 0 <= float(text) <= MAX_SECONDS:
        raise ValueError(f"expected seconds, from 0 to {MAX_SECONDS:,}")
    return float(text)


def timeout(text: str) -> float:
    if not seconds(text):
        raise ValueError("expected more than 0 seconds")
    return float(text)


def port(text: str) -> int | None:
    if text.lower() == "off":
        return None
    if not text.isdecimal() or int(text) > 65535:
        raise ValueError("expected a port from 0 to 65535, or off")
    return int(text)


def networks(text: str) -> tuple[Network, ...]:
    words = [] if text.lower() == "off" else text.replace(",", " ").split()
    return tuple(ip_network(word, strict=False) for word in words)


def address(text: str) -> tuple[str, int | None]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or not text.isprintable():
        raise ValueError("expected HOST or HOST:PORT")
    return parts.hostname, parts.port


def page_url(text: str) -> str:
    """As a browser would spell it, since its origin is compared with theirs."""
    if not text:
        return ""
    parts = urlsplit(text)
    is_plain = text.isprintable() and not set(text) & set(" ?#@\\")
    if not (is_plain and parts.scheme in USUAL_PORTS and parts.hostname):
        raise ValueError("expected the page's address, such as https://maze.example.org")
    host = (
        f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    )
    port = "" if parts.port in (None, USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}/"


def welcome(path: str) -> str:
    return path and welcome_in(path)


def port_setting(name: str, help: str) -> Callable[[F], F]:
    default = getattr(Settings(), f"{name}_port") or "off"
    return setting(f"{name}-port", help, type=port, default=str(default), metavar="PORT|off")


@click.command(cls=_Command)
@setting("name", "The hall's name, as players see it.", type=hall_name, metavar="TEXT")
@setting("welcome", "A text that players see on arrival.", type=welcome, metavar="FILE")
@setting("host", "The address to listen on: 0.0.0.0 is all of IPv4, and :: adds IPv6.")
@port_setting("ssh", "For SSH.")
@port_setting("telnet", "For telnet.")
@port_setting("petscii", "For Commodores.")
@port_setting("web", "For browsers.")
@setting("web-host", "The address of the web port. [default: that of --host]")
@port_setting("metrics", "For /metrics and /health.")
@setting("metrics-host", "The address of the metrics port.")
@setting(
    "public-address",
    "Where players reach SSH, for invitations.",
    type=address,
    metavar="HOST[:PORT]",
)
@setting("public-url", "Where players reach the page, for links.", type=page_url, metavar="URL")
@setting(
    "proxy-protocol",
    "Networks whose PROXY headers are trusted, with commas between.",
    type=networks,
    default="off",
    metavar="NETWORKS",
)
@setting(
    "web-proxies",
    "Reverse proxies whose X-Forwarded-For is trusted, with commas between.",
    type=networks,
    default="off",
    metavar="NETWORKS",
)
@common.data
@setting(
    "maps",
    "A folder of map files to offer too.",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@setting(
    "player-maps",
    "Who can play a published map: anyone with its name, anyone once it is featured, or nobody.",
    type=click.Choice(PlayerMaps, case_sensitive=False),
    default=Settings().player_maps.value,
)
@common.admin_keys
@common.database_url
@setting("redis-url", "Redis or Valkey, to share lobbies between nodes.", metavar="URL")
@setting("max-connections", "In all.", **COUNT)
@setting("max-per-address", "Connections from one address, or one IPv6 /64.", **COUNT)
@setting("max-lobbies", "On this node.", **COUNT)
@setting(
    "max-storage",
    "For players' runs, saved games and maps. One address may have a 64th of it.",
    type=click.IntRange(1, 10**9),
    metavar="MIB",
)
@setting("connection-rate", "New connections a second; a fifth of it for one address.", **COUNT)
@setting(
    "login-timeout",
    "From connecting to the first command or screen.",
    type=timeout,
    metavar="SECONDS",
)
@setting(
    "idle-timeout", "With no key pressed. Watching is not idling.", type=timeout, metavar="SECONDS"
)
@setting(
    "drain-timeout",
    "How long rounds may run on after SIGTERM. [default: 180 with Redis, else 0]",
    type=seconds,
    metavar="SECONDS",
)
def serve(**options: Any) -> None:
    """Run the server. Each option is also a variable: --ssh-port is MAZEHALL_SSH_PORT."""
    settings = Settings(**options)
    ports = settings.ssh_port, settings.telnet_port, settings.petscii_port, settings.web_port
    if all(one is None for one in ports):
        raise Refusal("Every port is off, so nobody could connect.")
    logs.configure()
    common.run(app.serve(settings))
