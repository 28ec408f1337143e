"""Players' private drafts, each with the one test run that may become its author's time.

A revision is a hash of a draft's text. So a save can always be tried again, and a draft that was
deleted, merged or replaced meanwhile never passes for the one that an editor began from.
"""

import hashlib
import math
from collections.abc import Container
from itertools import count
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select, update

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import departures, players, quota, sql
from mazehall.server.store.quota import Account, Kind
from mazehall.server.store.tables import drafts, player_maps

MAX_DRAFTS = 30  # for each player
MAX_NAME = 40
BLOCK = 4096  # bytes are charged in whole blocks, so that most saves change one row


class Builder(NamedTuple):
    """Someone who changes a draft."""

    key: str
    account: Account
    arrived: float  # if the key has left its player since, the change is refused


class SavedDraft(NamedTuple):
    text: str = ""
    revision: int = 0
    run_revision: int | None = None  # of the text that the test run finished
    run_ms: int | None = None
    recording: bytes = b""

    @property
    def finished(self) -> bool:
        return self.run_revision == self.revision


class DraftSummary(NamedTuple):
    draft: str
    revision: int
    run_revision: int | None
    time: float


def revision_of(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:7])


def load(connection: Connection, key: str, name: str) -> SavedDraft:
    """An empty one, at revision 0, if there is none."""
    return _load(connection, players.id_of(connection, key), name)


def listing(connection: Connection, key: str) -> list[DraftSummary]:
    own = select(*drafts.c[DraftSummary._fields]).filter_by(
        player_id=players.id_of(connection, key)
    )
    return [DraftSummary(*row) for row in connection.execute(own)]


def check_room_for_another(connection: Connection, key: str) -> None:
    if len(listing(connection, key)) >= MAX_DRAFTS:
        raise Refusal(f"You may keep {MAX_DRAFTS} drafts. 'draft NAME --delete' makes room.")


def save(
    connection: Connection, who: Builder, name: str, text: str, revision: int | None, now: float
) -> SavedDraft:
    """Replaces that revision or, with None, any. Gives the draft as it was found.

    If that is neither the revision nor this text, nothing has been written.
    """
    id = enrol(connection, who, now)
    found = _load(connection, id, name)
    if revision in (None, found.revision) and found.revision != (new := revision_of(text)):
        if not found.revision:
            check_room_for_another(connection, who.key)
        _write(connection, id, name, found._replace(text=text, revision=new), who.account, now)
    return found


def save_aside(connection: Connection, who: Builder, name: str, text: str, now: float) -> str:
    """Stores a text under a name like this one that is free, and gives that name."""
    free = free_name(name, _names(connection, enrol(connection, who, now)) | {name})
    save(connection, who, free, text, 0, now)
    return free


def keep_run(
    connection: Connection, who: Builder, name: str, text: str, ms: int, run: bytes, now: float
) -> None:
    """Keeps a test run of this text, unless a quicker one is kept."""
    id = enrol(connection, who, now)
    found = _load(connection, id, name)
    if found.revision != revision_of(text):
        raise Refusal("The draft has changed meanwhile, so that run doesn't count for it.")
    if not found.finished or ms < (found.run_ms or 0):
        tested = found._replace(run_revision=found.revision, run_ms=ms, recording=run)
        _write(connection, id, name, tested, who.account, now)


def remove(connection: Connection, key: str, name: str) -> None:
    sql.lock(connection, sql.GAME_DATA)
    if not quota.release(connection, drafts, _this(players.id_of(connection, key), name)):
        raise missing(name)


def missing(name: str) -> Refusal:
    return Refusal(f"You have no draft called {name}. The command 'drafts' lists them.")


def make_way(connection: Connection, old: int, new: int) -> None:
    """Before two players are merged: renames the first's drafts whose names the second uses."""
    own, theirs = _names(connection, old), _names(connection, new)
    taken = own | theirs
    for name in sorted(own & theirs):
        taken.add(free := free_name(name, taken))
        for table in (drafts, player_maps):
            renaming = update(table).filter_by(player_id=old, draft=name)
            connection.execute(renaming.values(draft=free))


def free_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name[: MAX_NAME - 5].rstrip('-')}-{number}" for number in count(2))
    return next(one for one in numbered if one not in taken) if name in taken else name


def enrol(connection: Connection, who: Builder, now: float) -> int:
    """Takes the lock, and gives the builder's player."""
    sql.lock(connection, sql.GAME_DATA)
    if departures.has_left_since(connection, who.key, who.arrived):
        raise Refusal("Your key was unlinked or forgotten meanwhile.")
    return players.enrol(connection, who.key, who.account.address, now).id


def _names(connection: Connection, id: int) -> set[str]:
    """With those of published maps whose drafts have been deleted."""
    queries = (select(table.c.draft).filter_by(player_id=id) for table in (drafts, player_maps))
    return {name for query in queries for name in connection.scalars(query)}


def _this(id: int, name: str) -> ColumnElement[bool]:
    return (drafts.c.player_id == id) & (drafts.c.draft == name)


def _load(connection: Connection, id: int, name: str) -> SavedDraft:
    row = connection.execute(select(*drafts.c[SavedDraft._fields]).where(_this(id, name))).first()
    return SavedDraft(*row) if row else SavedDraft()


def _write(
    connection: Connection, id: int, name: str, draft: SavedDraft, account: Account, now: float
) -> None:
    """A draft that needs no more room than it has is never refused."""
    data = len(draft.text.encode(errors="replace")) + len(draft.recording)
    size = BLOCK * math.ceil((quota.RUN_OVERHEAD + data) / BLOCK)
    old = connection.execute(select(*drafts.c["address", "size"]).where(_this(id, name))).first()
    if old and size <= old.size:
        account = account._replace(address=old.address)
        if size < old.size:
            quota.refund(connection, old.address, Kind.BUILT, old.size - size)
    else:
        if old:
            quota.refund(connection, old.address, Kind.BUILT, old.size)
        if players.is_newcomer(connection, id):
            players.keep(connection, id, account.address)
            quota.charge(connection, account, Kind.PLAYERS, quota.PLAYER_OVERHEAD)
        quota.charge_built(connection, account, size)
    charge = {"address": account.address, "kind": Kind.BUILT, "size": size, "time": now}
    sql.upsert(connection, drafts, player_id=id, draft=name, **charge, **draft._asdict())
