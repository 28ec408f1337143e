"""What a host can choose. Each field is an option of `mazehall serve`."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from platformdirs import user_data_path

from mazehall.server.runtime.addresses import Network
from mazehall.server.runtime.branding import DEFAULT_NAME

# Their names in the data folder, and so in backups.
HOST_KEY_FILE = "ssh_host_ed25519_key"
RSA_HOST_KEY_FILE = "ssh_host_rsa_key"
ADMIN_KEYS_FILE = "authorized_keys"


class PlayerMaps(StrEnum):
    """Who can play a map that a player has published."""

    LINK = "link"  # anyone who has its name
    REVIEW = "review"  # anyone, once an admin has featured it
    OFF = "off"


@dataclass(frozen=True, kw_only=True)
class Settings:
    name: str = DEFAULT_NAME
    welcome: str = ""  # the text of the host's file
    player_maps: PlayerMaps = PlayerMaps.LINK

    host: str = "localhost"
    ssh_port: int | None = 2222
    telnet_port: int | None = 2323
    petscii_port: int | None = None
    web_host: str | None = None  # if it is not `host`
    web_port: int | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    public_address: tuple[str, int | None] | None = None
    public_url: str = ""  # of the page. It ends with a slash
    proxy_protocol: tuple[Network, ...] = ()
    web_proxies: tuple[Network, ...] = ()

    data: Path = field(default_factory=lambda: user_data_path("mazehall"))
    maps: Path | None = None
    admin_keys: Path | None = None
    database_url: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)

    max_connections: int = 5000
    max_per_address: int = 64
    max_lobbies: int = 100
    max_storage: int = 2048  # MiB
    connection_rate: int = 100
    login_timeout: float = 20
    idle_timeout: float = 1800
    drain_timeout: float | None = None

    @property
    def share_scale(self) -> float:
        """How many times the usual share of the server an address gets."""
        return max(1, self.max_per_address / Settings.max_per_address)
