"""What is going on in the hall, on all nodes, for the home screen.

A node reads it once for everybody, and only while somebody is looking. Each reading redraws a
bounded number of screens, so thousands who sit at home cost no more than a few dozen.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from mazehall.games.modes.descent.floors.dungeon import TITLE
from mazehall.games.words import ago, stopwatch
from mazehall.server.cluster.rpc import EVERYONE, Rpc
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.player import allows_watchers
from mazehall.server.services.roster import Roster
from mazehall.server.store import Store, descents, records

PERIOD = 3.0  # seconds between readings
MAX_AGE = 15.0  # seconds for which a summary stands in, after nobody was looking
MAX_TOLD = 50  # screens, at each reading
MAX_NAMED = 30  # players; a larger crowd is only counted
MAX_LOBBIES = MAX_RECORDS = 5


class OpenLobby(NamedTuple):
    name: str
    mode: str
    players: int


class RecentRecord(NamedTuple):
    name: str
    guest: bool
    map_label: str
    ms: int
    age: str
    score: int = 0  # of a descent, in place of a time

    @property
    def result(self) -> str:
        return f"{self.score:,}" if self.score else stopwatch(self.ms)


class Summary(NamedTuple):
    """A part that could not be read is empty."""

    headcount: int = 0
    people: tuple[tuple[str, str], ...] = ()  # the id and name of each, unless there is a crowd
    lobbies: tuple[OpenLobby, ...] = ()  # public ones, the best to join first
    records: tuple[RecentRecord, ...] = ()


class Retraction(Struct, frozen=True):
    pass


class HallNews:
    def __init__(
        self,
        store: Store,
        rpc: Rpc,
        catalogue: Catalogue,
        roster: Roster,
        lobbies: Callable[[], Awaitable[Sequence[OpenLobby]]],
        chores: Tasks,
    ) -> None:
        self._store = store
        self._rpc = rpc
        self._catalogue = catalogue
        self._roster = roster
        self._lobbies = lobbies
        self._chores = chores
        self._summary: Summary | None = None
        self._read_at = 0.0
        self._readers: dict[Callable[[], object], Summary | None] = {}  # and what each last saw
        self._reading: asyncio.Task[None] | None = None
        self._retracted = False  # since the latest reading began
        rpc.on(Retraction, self._drop_records)

    def read(self, changed: Callable[[], object]) -> Summary | None:
        """The summary, if there is one yet. `changed` is called once, when there is a newer one."""
        if not self._reading or self._reading.done():
            if time.monotonic() > self._read_at + MAX_AGE:
                self._summary = None
            self._reading = self._chores.spawn(self._keep_fresh())
        self._readers[changed] = self._summary
        return self._summary

    def forget(self, changed: Callable[[], object]) -> None:
        self._readers.pop(changed, None)

    def retract(self) -> None:
        """Has every node read the records and featured maps afresh: one may no longer be public."""
        self._rpc.send(EVERYONE, Retraction())
        self._catalogue.recheck()

    async def retract_maps(self) -> None:
        """Like `retract`, and waits until this node's list of maps is fresh."""
        self.retract()
        await self._catalogue.refresh()

    def _drop_records(self, _: Retraction) -> None:
        self._retracted = True
        self._chores.spawn(self._catalogue.refresh())
        self._summary = self._summary and self._summary._replace(records=())

    async def _keep_fresh(self) -> None:
        while self._readers:
            self._retracted = False
            summary = await self._gather()
            if self._retracted:
                summary = summary._replace(records=())
            if summary != self._summary:
                self._summary = summary
            self._read_at = time.monotonic()
            # Whoever reads again goes to the back, so all get their turn.
            behind = (tell for tell, seen in self._readers.items() if seen is not self._summary)
            for tell in list(islice(behind, MAX_TOLD)):
                del self._readers[tell]
                tell()
            await asyncio.sleep(PERIOD)

    async def _gather(self) -> Summary:
        summary = Summary()
        with suppress(*EXPECTED):
            headcount, people = await self._roster.glance(MAX_NAMED)
            people.sort(key=lambda one: (one.guest, one.name.lower()))
            named = tuple((one.id, one.name) for one in people)
            summary = Summary(headcount, named, tuple((await self._lobbies())[:MAX_LOBBIES]))
        with suppress(*EXPECTED):
            found = await self._store.read(records.latest, self._is_public, MAX_RECORDS)
            told = list(map(self._told, found))
            best = await self._store.read(descents.record)
            if best and allows_watchers(best.settings or {}):
                age, newer = ago(time.time() - best.time), sum(r.time > best.time for r in found)
                record = RecentRecord(best.name, best.guest, TITLE, 0, age, best.ending.score)
                told.insert(newer, record)
            summary = summary._replace(records=tuple(told[:MAX_RECORDS]))
        return summary

    def _is_public(self, record: records.Record) -> bool:
        """Whether the map is on offer as it was played, and its player doesn't mind an audience."""
        entry = self._catalogue.entries.get(record.map_name)
        listed = entry is not None and entry.digest == record.digest
        return listed and allows_watchers(record.settings or {})

    def _told(self, record: records.Record) -> RecentRecord:
        entry = self._catalogue.entries.get(record.map_name)
        label, age = entry.label if entry else record.map_name, ago(time.time() - record.time)
        return RecentRecord(record.name, record.guest, label, record.ms, age)
