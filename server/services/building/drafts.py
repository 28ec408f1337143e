"""A player's drafts in the store.

A node has one of their writes under way at a time, and addresses take turns. So however many
editors are saving, a result waits behind one draft at most, and none fills the write queue.
"""

import time
from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection

from mazehall.games.engine.moves import view_of
from mazehall.games.walk import Walk
from mazehall.maps.sketch.review import Trial
from mazehall.maps.sketch.writing import MAX_DRAFT_BYTES, TOO_LONG
from mazehall.server.runtime.errors import USAGE, Refusal
from mazehall.server.runtime.turns import Turns
from mazehall.server.runtime.workers import Lane
from mazehall.server.services import names
from mazehall.server.services.accounts import proven_key
from mazehall.server.services.building import checks
from mazehall.server.services.building.editing import DraftConflict, DraftText
from mazehall.server.services.player import Player
from mazehall.server.store import Store, drafts, player_maps, players
from mazehall.server.store.drafts import Builder, DraftSummary, SavedDraft
from mazehall.server.store.player_maps import PlayerMap
from mazehall.server.store.quota import Account

P = ParamSpec("P")
T = TypeVar("T")

MAX_WAITING, MAX_WAITING_PER_ADDRESS = 512, 64  # writes
NEEDS_KEY = "Building needs an SSH key, so that your maps stay yours. ssh-keygen makes one."


class Work(NamedTuple):
    """One of a player's names, with its draft, its published map, or both."""

    name: str
    draft: DraftSummary | None
    map: PlayerMap | None

    @property
    def is_out(self) -> bool:
        return self.map is not None and not self.map.withdrawn

    @property
    def changed(self) -> bool:
        """Whether the draft is not what others can play."""
        published = self.map.revision if self.map and self.is_out else None
        return self.draft is not None and self.draft.revision != published

    @property
    def finished(self) -> bool:
        """Whether its author has finished the draft as it is."""
        return self.draft is not None and self.draft.run_revision == self.draft.revision

    @property
    def time(self) -> float:
        return max(part.time for part in (self.draft, self.map) if part)


class Drafts:
    def __init__(self, store: Store, lane: Lane, ceiling: int) -> None:
        self._store = store
        self.lane = lane
        self._ceiling = ceiling
        self._turns = Turns(1, MAX_WAITING_PER_ADDRESS, MAX_WAITING, exclusive=True)

    async def works(self, player: Player) -> list[Work]:
        """The last changed first."""
        return await self._store.read(_works, key_of(player))

    async def load(self, player: Player, name: str) -> SavedDraft:
        """An empty one if there is none."""
        return await self._store.read(drafts.load, key_of(player), name)

    async def existing(self, player: Player, name: str) -> SavedDraft:
        if not (draft := await self.load(player, name)).text:
            raise drafts.missing(name)
        return draft

    async def check_room_for(self, player: Player, name: str) -> None:
        """So that nobody builds what can't be saved."""
        if not (await self.load(player, name)).text:
            await self._store.read(drafts.check_room_for_another, key_of(player))

    async def save(self, player: Player, name: str, text: str, revision: int) -> int:
        check_size(len(text.encode(errors="replace")))
        found = await self.write(player, drafts.save, name, text, revision, time.time())
        if found.revision not in (revision, new := drafts.revision_of(text)):
            raise DraftConflict(DraftText(found.text, found.revision))
        return new

    async def save_aside(self, player: Player, name: str, text: str) -> str:
        check_size(len(text.encode(errors="replace")))
        return await self.write(player, drafts.save_aside, name, text, time.time())

    async def store_file(
        self, player: Player, name: str, data: bytes, check: Callable[[], None], test: str
    ) -> str:
        """Gives the report, with the line that tests it. `check` raises if the sender has gone."""
        text, playable, lines = await self.lane.run(player.address, checks.examine, data)
        check()
        found = await self.write(player, drafts.save, name, text, None, time.time())
        done = f"Stored the draft {name}"
        if found.text:
            done += ", unchanged" if found.text == text else ", in place of its earlier text"
        size, *problems = lines
        advice = f"To test it: {test}" if playable else "It can't be played until that is mended."
        return "\n".join([f"{done}: {size}.", *problems, advice])

    async def trial(self, player: Player, name: str) -> tuple[str, Trial]:
        """A draft's text, and its map."""
        text = (await self.existing(player, name)).text
        return text, await self.lane.run(player.address, checks.playable, text)

    async def finished(self, player: Player, name: str, text: str, walk: Walk) -> None:
        if walk.view is not view_of(walk.map):
            raise Refusal("Only a run in the view that players will get counts.")
        if not walk.game.recording.complete:
            raise Refusal("It was too long to record.")
        facts = name, text, walk.ms, walk.game.packed(), time.time()
        await self.write(player, drafts.keep_run, *facts)

    async def delete(self, player: Player, name: str) -> str:
        proven_key(player)  # or whoever overheard a code could destroy it
        await self.write(player, lambda db, who: drafts.remove(db, who.key, name))
        return f"Deleted the draft {name}."

    async def write(
        self,
        player: Player,
        query: Callable[Concatenate[Connection, Builder, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        who = Builder(key_of(player), Account(player.address, self._ceiling), player.arrived)
        await self._turns.take(player.address)
        try:
            return await self._store.write(query, who, *args, **kwargs)
        finally:
            self._turns.give_back(player.address, 0)


def key_of(player: Player) -> str:
    if player.incognito and player.stored:
        raise Refusal(f"You are a guest here. Connect as {player.stored.name}@ to build.")
    if not player.fingerprint:
        raise Refusal(NEEDS_KEY)
    return player.fingerprint


def check_size(size: int) -> None:
    if size > MAX_DRAFT_BYTES:
        raise Refusal(f"{TOO_LONG} Nothing was changed.")


def draft_name(typed: str) -> str:
    if not typed or typed.lower() != names.for_map(typed):
        raise Refusal(names.map_name_rule(typed), USAGE)
    return typed.lower()


def _works(connection: Connection, key: str) -> list[Work]:
    own = {one.draft: one for one in drafts.listing(connection, key)}
    maps = player_maps.of_player(connection, players.id_of(connection, key))
    found = (Work(name, own.get(name), maps.get(name)) for name in own | maps)
    return sorted(found, key=lambda work: (-work.time, work.name))
