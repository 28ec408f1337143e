"""Someone who is connected, and what other nodes know of them."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from mazehall.games.engine.moves import View
from mazehall.server.runtime import random_names
from mazehall.server.runtime.addresses import address_group
from mazehall.server.services.share_line import ShareLine
from mazehall.server.store.arrivals import Traces
from mazehall.server.store.players import StoredPlayer
from mazehall.server.terminal.terminal import Client


class Activity(NamedTuple):
    """What a player is doing."""

    words: str = "in the hall"  # as `who` shows it
    lobby: str = ""  # in which they have a seat
    map_name: str = ""  # of a solo game, shown after the words unless it is removed or secret


class Presence(Struct, frozen=True):
    """A player, as every node may see them."""

    name: str
    id: str
    node: str
    fingerprint: str | None
    guest: bool
    address: str
    via: str
    activity: Activity
    key: str | None = None  # see Player.key
    admin: bool = False


def allows_watchers(settings: Mapping[str, str]) -> bool:
    return settings.get("watchers") != "off"


@dataclass(eq=False)
class Player:
    client: Client
    name: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    activity: Activity = field(default_factory=Activity)
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    present: bool = False  # whether they hold their name
    gone: bool = False  # whether they have left, and so may hold none
    stored: StoredPlayer | None = None  # as they were on arrival; None for a new key
    traces: Traces = field(default_factory=Traces)  # also on arrival
    wide: bool | None = None  # the view that they have switched to, for this visit
    share_line: ShareLine | None = None  # left on their terminal, however the visit ends
    descent_line: str = ""  # and so is this
    descent_code: str = ""  # under which a guest's descents are saved
    descent_view: View = View.FIRST_PERSON  # in which their next descent begins
    stars: dict[str, int] = field(default_factory=dict)  # earned in this visit, by level
    incognito: bool = False  # under a name other than their key's, and so a guest
    dismissed: bool = False  # they came as admin, and their key has been removed since
    arrived: float = field(default_factory=lambda: time.time())

    @property
    def key(self) -> str | None:
        """What says who they are: their player's main key, whichever key or code they came with."""
        return self.stored.main_key if self.stored else self.client.fingerprint

    @property
    def admin(self) -> bool:
        return self.client.admin and not self.dismissed

    @property
    def signed_in(self) -> bool:
        """Whether they have no key, and a code has made them a player for this visit."""
        return self.stored is not None and not self.client.fingerprint

    @property
    def fingerprint(self) -> str | None:
        """Of the key that gets their results."""
        return None if self.incognito else self.key

    @property
    def guest(self) -> bool:
        return self.fingerprint is None

    @property
    def watchable(self) -> bool:
        return allows_watchers(self.settings)

    @cached_property
    def address(self) -> str:
        """As limits count it."""
        return address_group(self.client.address)

    @cached_property
    def replay_code(self) -> str:
        """For the runs of a guest who prefers not to be watched."""
        return random_names.code()

    @property
    def code_for_new_run(self) -> str:
        """A guest's settings are not stored, so to stay unwatched, the run itself needs a code."""
        return self.replay_code if self.guest and not self.watchable else ""

    def presence(self, name: str, node: str) -> Presence:
        address, via = self.client.address, self.client.via
        key = self.client.fingerprint or self.key
        more = self.activity, self.key, self.admin
        return Presence(name, self.id, node, key, self.guest, address, via, *more)
