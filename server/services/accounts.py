"""One player with several keys: linking them, signing in without one, unlinking and forgetting.

Only a key that the client has proved may change any of this, and the store is asked afresh whose
it is. A connection that would go on as someone it no longer is gets closed, on every node.
"""

import time

from msgspec import Struct

from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.rpc import EVERYONE, Rpc
from mazehall.server.runtime import logs, random_names
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.moderation import Moderation
from mazehall.server.services.names import NameChange
from mazehall.server.services.news import HallNews
from mazehall.server.services.player import Player
from mazehall.server.services.roster import Roster
from mazehall.server.services.saved_games import SavedGames
from mazehall.server.store import Store, accounts, link_codes, players
from mazehall.server.store.entrants import NOBODY
from mazehall.server.store.players import StoredPlayer

FORGOTTEN = "You are forgotten: your name, settings, results and maps are deleted."


class SignOut(Struct, frozen=True):
    """Closes the connections that proved one of these keys, or that play as one of them."""

    keys: list[str]
    farewell: str
    asker: str  # whose own connection is left to their command
    visits_of: str | None = None  # a main key, for whose player all keyless visits end too

    def covers(self, player: Player) -> bool:
        visiting = player.signed_in and player.key == self.visits_of
        named = player.key in self.keys or player.client.fingerprint in self.keys
        return player.id != self.asker and (visiting or named)


class Accounts:
    def __init__(
        self,
        store: Store,
        bus: Bus,
        rpc: Rpc,
        roster: Roster,
        games: SavedGames,
        moderation: Moderation,
        news: HallNews,
    ) -> None:
        self._store = store
        self._bus = bus
        self._rpc = rpc
        self._roster = roster
        self._games = games
        self._moderation = moderation
        self._news = news

    async def new_code(self, player: Player) -> str:
        key, code = proven_key(player), "-".join(random_names.code(4) for _ in range(3))
        await self._store.write(link_codes.issue, key, code, player.address, time.time())
        return code

    async def keys(self, player: Player) -> list[accounts.Key]:
        key = proven_key(player)
        return await self._store.read(accounts.keys, key) or [accounts.Key(key, None)]

    async def sign_in(self, player: Player, code: str) -> None:
        """Makes a visitor who has no key the code's player, until they leave."""
        if player.signed_in:
            raise Refusal(f"You are signed in as {player.name} already, until you leave.")
        await self._holder(player, code)
        stored = await self._store.write(link_codes.spend, code, time.time())
        logs.event("sign-in", key=stored.main_key, address=player.address)
        await self._roster.become(player, stored, hold=True)

    async def link(self, player: Player, code: str) -> None:
        key = self._key_for_change(player)
        holder, own = await self._holder(player, code), await self._store.read(players.get, key)
        if own and own.id != holder.id:
            # Only one of two ranked attempts can stay, so neither may be in play meanwhile.
            for one in (own, holder):
                await self._games.suspend_ranked(one.main_key)
        stored, came = await self._store.write(accounts.link, key, code, time.time())
        logs.event("link", key=key, to=stored.main_key, address=player.address)
        farewell = f"Your key has been linked to {stored.name}. Connect again to go on."
        changed = came if stored.name == holder.name else [*came, stored.main_key]
        self._rpc.send(EVERYONE, SignOut(changed, farewell, player.id))
        await self._roster.become(player, stored, hold=player.present)
        await self._moderation.spread_if_muted([*came, stored.main_key])
        if own and own.first_result is not None:
            self._news.retract()

    async def unlink(self, player: Player, leaving: str) -> str:
        """Gives the name of the player whom the key has left."""
        key = self._key_for_change(player)
        before = await self._store.read(players.get, key)
        if before and before.main_key == leaving and len(await self.keys(player)) > 1:
            await self._games.suspend_ranked(leaving)  # while it can still be saved under that key
        stored = await self._store.write(accounts.unlink, key, leaving, player.address, time.time())
        logs.event("unlink", key=leaving, by=key, address=player.address)
        farewell = f"A key of {stored.name}'s has been unlinked, so this visit has ended."
        self._rpc.send(EVERYONE, SignOut([leaving], farewell, player.id, stored.main_key))
        if leaving != key:
            player.stored = stored
            await self._roster.update(player)
        return stored.name

    async def forget(self, player: Player) -> None:
        key = self._key_for_change(player)
        own = await self._store.read(players.get, key)
        while await self._store.write(accounts.forget_some_runs, key):
            pass
        keys = await self._store.write(accounts.forget, key, player.address, time.time())
        if keys:
            logs.event("forget", key=key, address=player.address)
            self._rpc.send(EVERYONE, SignOut(keys, FORGOTTEN, player.id))
            self._news.retract()
        if own:
            self._rpc.send(EVERYONE, NameChange(own.name, NOBODY, guest=False))

    async def _holder(self, player: Player, code: str) -> StoredPlayer:
        holder = await self._store.write(link_codes.guess, code, player.address, time.time())
        if not holder:
            logs.event("link-refused", address=player.address)
            raise link_codes.wrong()
        return holder

    def _key_for_change(self, player: Player) -> str:
        key = proven_key(player)
        if not self._bus.up:
            raise Refusal("The servers can't reach each other just now, so nothing was changed.")
        return key


def proven_key(player: Player) -> str:
    if player.signed_in:
        raise Refusal("A visit that is signed in by a code can't do that. Use your SSH key.")
    if not player.client.fingerprint:
        raise Refusal("That needs an SSH key, and you are a guest.")
    return player.client.fingerprint
