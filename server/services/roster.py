"""Who is here, on every node. A name is held by a lease on the bus, and owned in the store.

A player's name is their own in every letter case. Their newest connection takes the name over, so a
frozen client never locks its owner out. `_holders` maps each name leased by this node to the local
player who holds it, and changes before the bus is asked.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection

from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.rpc import EVERYONE, Rpc
from mazehall.server.cluster.typed import LeaseTable
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import BusDown, Refusal, StoreError
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services import names
from mazehall.server.services.player import Player, Presence
from mazehall.server.services.preferences import SettingChanged, chosen
from mazehall.server.services.visitors import RecentVisitors
from mazehall.server.services.write_queue import WriteQueue
from mazehall.server.store import Store, arrivals, pen_names, players
from mazehall.server.terminal.terminal import Client

CENSUS_RATE = 1000  # the most names a second, on average, that a node reads to list everyone
LOGIN_PATIENCE = 0.5  # seconds for which a login waits for a write


class Roster:
    def __init__(
        self,
        store: Store,
        writes: WriteQueue,
        bus: Bus,
        rpc: Rpc,
        tasks: Tasks,
        recent: RecentVisitors,
    ) -> None:
        # Called when a player has lost their name, and been given another.
        self.displaced: Callable[[Player], None] = lambda _: None
        self._store = store
        self._writes = writes
        self._rpc = rpc
        self._node = bus.node
        self._names = LeaseTable(bus, "names", Presence)
        self._tasks = tasks
        self._recent = recent
        self._holders: dict[str, Player] = {}  # by name, in lower case
        self._census: list[Presence] = []
        self._census_due = 0.0
        self._counting = asyncio.Lock()
        self._first_names: dict[str, str] = {}  # by key, until the store has answered
        self._names.on_lost(self._lease_lost)

    @property
    def count_here(self) -> int:
        return len(self._holders)

    async def recognise(self, client: Client) -> Player:
        """The player that a client is, with any name and settings that its key has kept."""
        player = Player(client)
        if client.fingerprint:
            with suppress(StoreError):
                player.stored, player.traces = await self._store.read(
                    arrivals.of_key, client.fingerprint
                )
        if player.stored:
            player.name, player.settings = player.stored.name, dict(player.stored.settings)
        return player

    async def enter(self, player: Player) -> str | None:
        """Gives a player a name to hold. Says so if it isn't what they would expect."""
        asked, remark = player.client.user, None
        if asked and asked.lower() not in names.RESERVED:
            try:
                return await self._enter_as(player, names.for_player(asked))
            except Refusal as refusal:
                remark = str(refusal)
            except StoreError:
                remark = "Names can't be checked just now."
        stored = player.stored or await self._enrol(player)
        if not (stored and await self._hold(player, stored.name, own=True)):
            await self._give_guest_name(player)
        return remark

    async def keys_of(self, name: str) -> list[str]:
        """The fingerprints of the player who owns a name."""
        return await self._store.read(players.keys_of, name)

    async def plays_as_guest(self, player: Player) -> bool:
        """Whether a key logged in under a name that is free, and is not its chosen one."""
        name, stored = player.client.user, player.stored
        if not (stored and stored.chosen and names.is_for_player(name)):
            return False
        return not names.looks_official(name) and not await self.keys_of(name)

    async def rename(self, player: Player, name: str) -> None:
        """Holds another name and, for a key, keeps it."""
        if player.fingerprint:
            await self.reserve(player, name)
        elif keys := await self.keys_of(name):
            if player.key in keys:
                raise Refusal(
                    f"You are a guest on this connection. Connect as {name}@ to be {name}."
                )
            raise _taken(name)
        else:
            await self._check_free(player, name)
        if not await self._hold(player, name, own=not player.guest):
            raise _taken(name)

    async def become(self, player: Player, stored: players.StoredPlayer, *, hold: bool) -> None:
        """Makes a connection another player's, with their settings and, to `hold`, their name."""
        player.stored, player.settings, player.incognito = stored, dict(stored.settings), False
        if hold:
            await self._hold(player, stored.name, own=True)
        else:
            player.name = stored.name

    async def impose(self, player: Player, name: str) -> None:
        """Changes to the name that an admin has given."""
        if not await self._hold(player, name, own=not player.guest):
            await self._give_guest_name(player)

    async def reserve(self, player: Player, name: str) -> None:
        """Makes a name a key's own, unless another has it or is using it."""
        if names.looks_official(name) and player.key not in await self.keys_of(name):
            names.check_unofficial(name)
        if await self._used_by_another(player, name):
            raise _taken(name)
        if not await self._store.write(_naming(player, name, replace=True)):
            raise _taken(name)

    async def save_setting(self, player: Player, name: str) -> bool:
        """Says whether it is stored yet. The rest are left, as another connection may set them."""
        if not (key := player.fingerprint):
            return False
        self._rpc.send(
            EVERYONE, SettingChanged(key, name, chosen(player.settings, name), player.id)
        )
        facts = key, {name: player.settings.get(name)}, player.address, time.time()
        done = self._writes.add(
            player.address, lambda db: players.save_settings(db, *facts), key=("setting", key, name)
        )
        await self._writes.wait_briefly(done)
        return done.done() and (done.cancelled() or not done.exception())

    async def update(self, player: Player) -> None:
        """Tell every node what a player is doing now."""
        if self._holders.get(key := player.name.lower()) is player:
            with suppress(BusDown):
                await self._names.update(key, player.presence(player.name, self._node))

    async def leave(self, player: Player) -> None:
        if player.present:
            self._recent.note(player)
        player.present, player.gone = False, True
        await self._release(player.name.lower(), player)

    async def find(self, name: str) -> Presence | None:
        return await self._names.get(name.lower())

    async def everyone(self) -> list[Presence]:
        """By name. A list of thousands is shared for some seconds, and must not be changed."""
        async with self._counting:
            if time.monotonic() >= self._census_due:
                self._census = await self._names.all()
                self._census_due = time.monotonic() + len(self._census) // CENSUS_RATE
        return self._census

    async def glance(self, most: int) -> tuple[int, list[Presence]]:
        """How many are here and, unless that is more than `most`, who. A crowd costs no more."""
        some = await self._names.sample(most)
        count = await self._names.count()
        return count, some if count <= most else []

    async def _enter_as(self, player: Player, name: str) -> str | None:
        key, stored = player.key, player.stored
        own = bool(stored and stored.name.casefold() == name.casefold())
        if not own:
            keys = await self.keys_of(name)
            own = key in keys
            if keys and not own:
                raise Refusal(f"{_taken(name)} If it is yours, see /help link.")
        if not own:
            await self._check_free(player, name)
        player.incognito = bool(stored and stored.chosen and not own)
        if not await self._hold(player, name, own=own):
            player.incognito = False
            raise _taken(name)
        if key and not (stored and stored.chosen):
            await self._choose_first_name(player, key, name)
        if player.incognito:
            if stored and stored.chosen:
                return f"Your key's name is {stored.name}, and under any other you play as a guest."
            return "Your key has just taken another name, so here you play as a guest."
        return None

    async def _check_free(self, player: Player, name: str) -> None:
        """For a name that no player has now."""
        names.check_unofficial(name)
        if await self._store.read(pen_names.is_anothers, name, player.key):
            raise _taken(name)

    async def _choose_first_name(self, player: Player, key: str, name: str) -> None:
        """Of two connections that name a key at once, the later one is a guest."""

        def answered(done: asyncio.Future[bool]) -> None:
            self._first_names.pop(key, None)
            if not done.cancelled() and not done.exception() and not done.result():
                player.incognito = True

        if self._first_names.setdefault(key, name).casefold() != name.casefold():
            player.incognito = True
        else:
            # The name is held meanwhile, so a slow database needn't keep the player waiting.
            done = self._writes.add(player.address, _naming(player, name, replace=False))
            done.add_done_callback(answered)
            await asyncio.wait([done], timeout=LOGIN_PATIENCE)
        if player.incognito:
            await self.update(player)

    async def _enrol(self, player: Player) -> players.StoredPlayer | None:
        """A new key's player, unless the database is slow. Its first result enrols it then."""
        if key := player.fingerprint:
            with suppress(Refusal, StoreError, TimeoutError):
                async with asyncio.timeout(LOGIN_PATIENCE):
                    return await self._store.write(players.enrol, key, player.address, time.time())
        return None

    async def _give_guest_name(self, player: Player) -> None:
        """Give a player who holds no name one for this visit."""
        for name in random_names.several(random_names.for_guest):
            if await self._hold(player, name):
                return
        raise Refusal("No name is free just now.")

    async def _hold(self, player: Player, name: str, *, own: bool = False) -> bool:
        """Change to a name that is free, is their key's `own`, or is in use by the same key."""
        key, keyed = name.lower(), bool(player.key)
        if keyed and not own and await self._used_by_another(player, name):
            return False
        rival = self._holders.get(key)
        if player.gone or (rival and not own and _strangers(player, rival)):
            return False
        self._holders[key] = player
        if rival and rival is not player:
            self._displace(rival, key)
        force, presence = own or keyed or bool(rival), player.presence(name, self._node)
        granted = await self._names.claim(key, presence, force=force, offline=True)
        if player.gone or not granted or self._holders.get(key) is not player:
            await self._release(key, player)
            return False
        old, player.name, player.present = player.name.lower(), name, True
        self._recent.note(player)
        if old != key:
            await self._release(old, player)
        if presence != player.presence(name, self._node):  # they did something else meanwhile
            await self.update(player)
        return True

    async def _used_by_another(self, player: Player, name: str) -> bool:
        if rival := self._holders.get(name.lower()):
            return _strangers(player, rival)
        with suppress(BusDown):
            if holder := await self.find(name):
                return holder.key != player.key
        return False

    async def _release(self, key: str, player: Player) -> None:
        if self._holders.get(key) is player:
            del self._holders[key]
            await self._names.release(key)

    def _lease_lost(self, key: str) -> None:
        player = self._holders.get(key)
        if player and self._displace(player, key):
            del self._holders[key]

    def _displace(self, player: Player, key: str) -> bool:
        """Find a player another name, unless they are still only asking for this one."""

        async def rename() -> None:
            await self._give_guest_name(player)
            self.displaced(player)

        if held := player.present and player.name.lower() == key:
            player.present = False
            self._tasks.spawn(rename())
        return held


def _naming(player: Player, name: str, *, replace: bool) -> Callable[[Connection], bool]:
    key, address, now = player.fingerprint, player.address, time.time()
    assert key
    return lambda db: players.choose_name(db, key, name, address, now, replace=replace)


def _taken(name: str) -> Refusal:
    return Refusal(f"The name {name} is taken.")


def _strangers(one: Player, other: Player) -> bool:
    return one is not other and (not one.key or one.key != other.key)
