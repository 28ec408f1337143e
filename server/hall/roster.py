"""Who is here, on every node. A name is held by a lease on the bus, and owned in the store.

A key's name is its own in every letter case. Its newest connection takes the name over, so a
frozen client never locks its owner out.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from mazehall.server.bus import Bus, BusDown, Message
from mazehall.server.errors import Refusal
from mazehall.server.hall import names
from mazehall.server.hall.post import Post
from mazehall.server.store import Store, StoreError, players
from mazehall.server.terminal.terminal import Client

NAMES = "names"


@dataclass(eq=False)
class Player:
    client: Client
    name: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    doing: Message = field(default_factory=dict)  # what `who` and `watch` need to know
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    present: bool = False  # whether they hold their name
    stored: players.Player | None = None

    @property
    def fingerprint(self) -> str | None:
        return self.client.fingerprint

    @property
    def guest(self) -> bool:
        return self.client.fingerprint is None

    @property
    def watchable(self) -> bool:
        return self.settings.get("watchers") != "off"


class Roster:
    def __init__(self, store: Store, bus: Bus, post: Post) -> None:
        self._store = store
        self._bus = bus
        self._post = post

    async def recognise(self, client: Client) -> Player:
        """The player that a client is, with any name and settings that its key has kept."""
        player = Player(client)
        if client.fingerprint:
            with suppress(StoreError):
                player.stored = await self._store.run(players.get, client.fingerprint)
        if player.stored:
            player.name, player.settings = player.stored.name, dict(player.stored.settings)
        return player

    async def enter(self, player: Player) -> str | None:
        """Give a player a name to hold. Says why, if it is not the one that they asked for."""
        asked, excuse, stored = player.client.user, None, player.stored
        if asked and asked.lower() not in names.RESERVED:
            try:
                # Logging in under another name lasts one visit; it doesn't give up a chosen one.
                keep = not (stored and stored.chosen)
                await self.rename(player, names.for_player(asked), keep=keep)
                return None
            except Refusal as refusal:
                excuse = str(refusal)
            except StoreError:
                excuse = "Names can't be checked just now."
        if stored and await self._hold(player, stored.name):
            return excuse
        if not stored and not player.guest:
            with suppress(Refusal, StoreError):
                await self.register(player)
                if await self._hold(player, player.name):
                    return excuse
        await self.stand_in(player)
        return excuse

    async def register(self, player: Player) -> None:
        """Give a key a generated name, unless it has a name already."""
        assert player.fingerprint
        for name in _some(names.lasting):
            if stored := await self._store.run(players.get, player.fingerprint):
                player.stored, player.name = stored, player.name or stored.name
                return
            await self._store.run(players.name, player.fingerprint, name, time.time(), chosen=False)
        raise Refusal("No name is free just now.")

    async def stand_in(self, player: Player) -> None:
        """Give a player who holds no name one for this visit."""
        player.present = False
        for name in _some(names.passing):
            if await self._hold(player, name):
                return
        raise Refusal("No name is free just now.")

    async def rename(self, player: Player, name: str, *, keep: bool = True) -> None:
        """Hold another name and, for a key, keep it."""
        old = player.name.lower() if player.present else ""
        if keep and player.fingerprint:
            await self.reserve(player, name)
        elif await self._store.run(players.owner, name) not in (None, player.fingerprint):
            raise _taken(name)
        if old != name.lower() and not await self._hold(player, name):
            raise _taken(name)
        player.name = name
        if old and old != name.lower():
            await self._release(old, player)
        await self.update(player)

    async def reserve(self, player: Player, name: str) -> None:
        """Make a name a key's own, unless another has it or is using it."""
        assert player.fingerprint
        with suppress(BusDown):
            if (user := await self.find(name)) and user["fingerprint"] != player.fingerprint:
                raise _taken(name)
        key, now = player.fingerprint, time.time()
        if not await self._store.run(players.name, key, name, now, chosen=True):
            raise _taken(name)

    async def save_settings(self, player: Player) -> None:
        if player.fingerprint:
            await self.register(player)
            await self._store.run(players.save_settings, player.fingerprint, dict(player.settings))
        await self.update(player)

    async def update(self, player: Player) -> None:
        """Tell every node what a player is doing now."""
        with suppress(BusDown):
            if player.present and await self._holds(player.name, player):
                await self._bus.update(NAMES, player.name.lower(), self._card(player, player.name))

    async def leave(self, player: Player) -> None:
        if player.present:
            player.present = False
            await self._release(player.name, player)

    async def find(self, name: str) -> Message | None:
        return await self._bus.get(NAMES, name.lower())

    async def everyone(self) -> list[Message]:
        return [card for _, card in sorted((await self._bus.scan(NAMES)).items())]

    async def _hold(self, player: Player, name: str) -> bool:
        key, card = name.lower(), self._card(player, name)
        if not await self._bus.claim(NAMES, key, card, offline=True):
            holder = None
            with suppress(BusDown):
                holder = await self.find(name)
            if not holder or player.guest or holder["fingerprint"] != player.fingerprint:
                return False
            await self._bus.claim(NAMES, key, card, force=True, offline=True)
            self._post.send(holder["node"], "displaced", name=key, by=player.id)
        player.name, player.present = name, True
        return True

    async def _holds(self, name: str, player: Player) -> bool:
        holder = await self.find(name)
        return bool(holder and holder["id"] == player.id)

    async def _release(self, name: str, player: Player) -> None:
        with suppress(BusDown):
            if not await self._holds(name, player):
                return
        await self._bus.release(NAMES, name.lower())

    def _card(self, player: Player, name: str) -> Message:
        return {
            "name": name,
            "id": player.id,
            "node": self._bus.node,
            "fingerprint": player.fingerprint,
            "address": player.client.address,
            "via": player.client.via,
            "watchable": player.watchable,
            **player.doing,
        }


def _some(generate: Callable[[], str]) -> Iterator[str]:
    return (generate() for _ in range(12))


def _taken(name: str) -> Refusal:
    return Refusal(f"The name {name} is taken.")
