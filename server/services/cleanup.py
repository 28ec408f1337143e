"""Purging results and renaming their players. Each is written to the admin log."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from mazehall.games.words import counted
from mazehall.server.cluster.rpc import EVERYONE, Rpc
from mazehall.server.runtime.addresses import looks_like_address, one_address
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.services import names
from mazehall.server.services.moderation import Moderation
from mazehall.server.services.news import HallNews
from mazehall.server.services.people import People
from mazehall.server.services.player import Player
from mazehall.server.services.roster import Roster
from mazehall.server.store import Store, accounts, belongings, players, purges
from mazehall.server.store.entrants import Entrant, owner_of_guest, owner_of_player


class Renamed(Struct, frozen=True):
    old: str
    new: str
    key: str | None  # the player's main one; None for a guest


class Scope(NamedTuple):
    """What a purge covers."""

    label: str
    selection: purges.Selection
    people: Sequence[tuple[str, bool]] = ()  # those it names, and whether each is a guest


class Purged(NamedTuple):
    runs: int
    dropped_wins: int  # in rounds that are no longer stored
    names: list[str]
    maps: int


class Cleanup:
    def __init__(
        self,
        store: Store,
        rpc: Rpc,
        roster: Roster,
        people: People,
        moderation: Moderation,
        news: HallNews,
        ceiling: int,
    ) -> None:
        self._store = store
        self._rpc = rpc
        self._roster = roster
        self._people = people
        self._moderation = moderation
        self._news = news
        self._ceiling = ceiling

    async def scope_of_name(self, name: str, *, guests_only: bool) -> Scope:
        """Results that guests got under a player's name are covered too."""
        player = None if guests_only else await self._store.read(players.named, name)
        owners = [owner_of_guest(name), *([owner_of_player(player.id)] if player else [])]
        people = [(name, True), *([(name, False)] if player else [])]
        return Scope(player.name if player else name[:16], purges.of_owners(owners), people)

    async def scope_of_address(self, who: str, seconds: int | None, *, guests_only: bool) -> Scope:
        """An address, or the one that someone last came from. With no seconds, for all time."""
        typed = who if looks_like_address(who) else await self._people.address_of(who)
        if not (address := one_address(typed)):
            raise Refusal(f"{who[:60]} is not one IPv4 address, or one IPv6 /64.", USAGE)
        since = time.time() - seconds if seconds else 0
        return Scope(address, purges.of_address(address, since, guests_only=guests_only))

    async def purge(self, admin: Player, scope: Scope, *, undo: bool) -> Purged:
        store, selection = self._store, scope.selection
        runs: set[int] = set()
        named: dict[str, str] = {}
        people = set(scope.people)
        while batch := await store.write(
            purges.mark_some, selection, self._ceiling, purged=not undo, start=max(runs, default=0)
        ):
            runs |= {run for run, _ in batch}
            named |= {who.name.casefold(): who.name for _, who in batch}
            people |= {(who.name, who.player_id is None) for _, who in batch}
        if not undo and selection.by is not purges.By.RUN:
            self._rpc.send(EVERYONE, names.NamesHidden.of(people, banned=False))
        wins = await store.write(purges.mark_wins, selection, purged=not undo)
        maps = await store.write(purges.mark_maps, selection, purged=not undo)
        if runs or wins or maps:
            self._news.retract()
            detail = f"{scope.label}: {counted(len(runs), 'result')}"
            detail += f", {counted(maps, 'map')}" if maps else ""
            await self._moderation.audit(admin, "unpurge" if undo else "purge", detail)
        return Purged(len(runs), wins, list(named.values()), maps)

    async def rename(self, admin: Player, old: str, new: str) -> None:
        names.check_unofficial(names.for_player(new))
        if not await self._is_known(old):
            raise Refusal(f"Nobody called {old[:16]} is here or has results.")
        if new.lower() != old.lower() and await self._roster.find(new):
            raise Refusal(f"The name {new} is taken.")
        player = await self._store.write(accounts.rename, old, new, time.time())
        self._rpc.send(EVERYONE, Renamed(old, new, player.main_key if player else None))
        self._rpc.send(EVERYONE, names.NameChange(old, new, guest=not player))
        self._news.retract()
        await self._moderation.audit(admin, "rename", f"{old} to {new}")

    async def _is_known(self, name: str) -> bool:
        return bool(
            await self._roster.keys_of(name)
            or await self._store.read(belongings.has_results, Entrant(names.checked(name), None))
            or await self._roster.find(name)
        )
