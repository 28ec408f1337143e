"""Who is here, on every node. A name is held by a lease on the bus, and owned in the store.

A key's name is its own in every letter case. Its newest connection takes the name over, so a
frozen client never locks its owner out. A lease belongs to a node, so `_holders` says which of
this node's players has it, and changes before the bus is asked.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from mazehall.server.bus import Bus, BusDown, Message
from mazehall.server.errors import Refusal
from mazehall.server.hall import names
from mazehall.server.hall.claims import Claims
from mazehall.server.store import Refused, Store, StoreError, players
from mazehall.server.tasks import Tasks
from mazehall.server.terminal.terminal import Client

NAMES, GAMES = "names", "games"  # tables of leases
CENSUS_RATE = 1000  # the most names a second, on average, that a node reads to list everyone


@dataclass(eq=False)
class Player:
    client: Client
    name: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    doing: Message = field(default_factory=dict)  # what `who` and `watch` need to know
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    present: bool = False  # whether they hold their name
    gone: bool = False  # whether they have left, and so may hold none
    game: str = ""  # what claims the solo game that they are in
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
    def __init__(self, store: Store, bus: Bus, tasks: Tasks) -> None:
        # Called when a player has lost their name, and been given another.
        self.displaced: Callable[[Player], None] = lambda _: None
        # Solo games that are under way, by their player's key or, for a guest, their code.
        self.games = Claims(bus, GAMES)
        self._store = store
        self._bus = bus
        self._tasks = tasks
        self._holders: dict[str, Player] = {}  # by name, in lower case
        self._census: list[Message] = []
        self._census_due = 0.0
        self._counting = asyncio.Lock()
        bus.on_lost(self._lease_lost)

    async def recognise(self, client: Client, *, staying: bool = False) -> Player:
        """The player that a client is, with any name and settings that its key has kept."""
        player = Player(client)
        if client.fingerprint:
            with suppress(Refused, StoreError):
                # A newcomer who will need a made-up name gets it on the same trip to the store.
                if staying and client.user.lower() in names.RESERVED:
                    await self.register(player)
                else:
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
        if not stored and not player.guest:
            with suppress(Refused, StoreError):
                await self.register(player)
        if not (player.stored and await self._hold(player, player.stored.name, own=True)):
            await self._stand_in(player)
        return excuse

    async def register(self, player: Player) -> None:
        """Give a key a generated name, unless it has a name already."""
        assert player.fingerprint
        choices = _some(names.lasting)
        stored = await self._store.run(players.enrol, player.fingerprint, choices, time.time())
        player.stored, player.name = stored, player.name or stored.name

    async def rename(self, player: Player, name: str, *, keep: bool = True) -> None:
        """Hold another name and, for a key, keep it."""
        if keep and player.fingerprint:
            await self.reserve(player, name)
            owner: str | None = player.fingerprint
        else:
            owner = await self._store.run(players.owner, name)
        free = owner in (None, player.fingerprint)
        if not (free and await self._hold(player, name, own=owner is not None)):
            raise _taken(name)

    async def reserve(self, player: Player, name: str) -> None:
        """Make a name a key's own, unless another has it or is using it."""
        assert player.fingerprint
        key, now = player.fingerprint, time.time()
        if await self._used_by_another(player, name):
            raise _taken(name)
        if not await self._store.run(players.name, key, name, now, chosen=True):
            raise _taken(name)

    async def save_settings(self, player: Player) -> None:
        await self.update(player)
        if player.fingerprint:
            await self.register(player)
            await self._store.run(players.save_settings, player.fingerprint, dict(player.settings))

    async def update(self, player: Player) -> None:
        """Tell every node what a player is doing now."""
        await self._file_game(player)
        if self._holders.get(key := player.name.lower()) is player:
            with suppress(BusDown):
                await self._bus.update(NAMES, key, self._card(player, player.name))

    async def leave(self, player: Player) -> None:
        player.present, player.gone = False, True
        await self._release(player.name.lower(), player)
        await self._file_game(player)

    async def find(self, name: str) -> Message | None:
        return await self._bus.get(NAMES, name.lower())

    async def everyone(self) -> list[Message]:
        """By name. A list of thousands is shared for some seconds, and must not be changed."""
        async with self._counting:
            if time.monotonic() >= self._census_due:
                self._census = [card for _, card in sorted((await self._bus.scan(NAMES)).items())]
                self._census_due = time.monotonic() + len(self._census) // CENSUS_RATE
        return self._census

    async def _file_game(self, player: Player) -> None:
        code = "" if player.gone else player.doing.get("code", "")
        old, player.game = player.game, code and (player.fingerprint or code)
        if old != (new := player.game):
            if new:
                await self.games.take(new, player.id)
            await self.games.release(old, player.id)

    async def _stand_in(self, player: Player) -> None:
        """Give a player who holds no name one for this visit."""
        for name in _some(names.passing):
            if await self._hold(player, name):
                return
        raise Refusal("No name is free just now.")

    async def _hold(self, player: Player, name: str, *, own: bool = False) -> bool:
        """Change to a name that is free, is their key's `own`, or is in use by the same key."""
        key = name.lower()
        if not (own or player.guest) and await self._used_by_another(player, name):
            return False
        rival = self._holders.get(key)
        if player.gone or (rival and not own and _strangers(player, rival)):
            return False
        self._holders[key] = player
        if rival and rival is not player:
            self._displace(rival, key)
        force, card = own or bool(rival or player.fingerprint), self._card(player, name)
        granted = await self._bus.claim(NAMES, key, card, force=force, offline=True)
        if player.gone or not granted or self._holders.get(key) is not player:
            await self._release(key, player)
            return False
        old, player.name, player.present = player.name.lower(), name, True
        if old != key:
            await self._release(old, player)
        if card != self._card(player, name):  # they did something else meanwhile
            await self.update(player)
        return True

    async def _used_by_another(self, player: Player, name: str) -> bool:
        if rival := self._holders.get(name.lower()):
            return _strangers(player, rival)
        with suppress(BusDown):
            if card := await self.find(name):
                return bool(card["fingerprint"] != player.fingerprint)
        return False

    async def _release(self, key: str, player: Player) -> None:
        if self._holders.get(key) is player:
            del self._holders[key]
            await self._bus.release(NAMES, key)

    def _lease_lost(self, table: str, key: str) -> None:
        player = self._holders.get(key) if table == NAMES else None
        if player and self._displace(player, key):
            del self._holders[key]

    def _displace(self, player: Player, key: str) -> bool:
        """Find a player another name, unless they are still only asking for this one."""

        async def rename() -> None:
            await self._stand_in(player)
            self.displaced(player)

        if held := player.present and player.name.lower() == key:
            player.present = False
            self._tasks.spawn(rename())
        return held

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


def _strangers(one: Player, other: Player) -> bool:
    return one is not other and (one.guest or one.fingerprint != other.fingerprint)
