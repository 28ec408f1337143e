"""Changes to who a player is: linking and unlinking keys, renaming, and forgetting.

Bans and mutes go by key, and a key that leaves takes a note of its daily attempt along. So no
change here sheds any of the three.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import (
    belongings,
    departures,
    descent_tries,
    first_tries,
    link_codes,
    moderation,
    pen_names,
    player_maps,
    players,
    quota,
    sql,
    tables,
)
from mazehall.server.store.entrants import Entrant
from mazehall.server.store.players import StoredPlayer
from mazehall.server.store.quota import Kind
from mazehall.server.store.tables import player_keys

MAX_KEYS = 10


class Key(NamedTuple):
    fingerprint: str
    linked: float | None  # None for the one that the player began with


def keys(connection: Connection, key: str) -> list[Key]:
    """All those of this key's player, oldest first."""
    own = select(*player_keys.c[Key._fields]).filter_by(player_id=players.id_of(connection, key))
    found = [Key(*row) for row in connection.execute(own)]
    return sorted(found, key=lambda one: (one.linked or 0, one.fingerprint))


def link(connection: Connection, key: str, code: str, now: float) -> tuple[StoredPlayer, list[str]]:
    """Joins a key, and its player, to the code's. Gives that player, and the keys that came."""
    kept, joining = link_codes.spend(connection, code, now), players.get(connection, key)
    if joining and joining.id == kept.id:
        raise Refusal(f"This key is {kept.name} already. Give the code from your other machine.")
    came = players.keys_of(connection, joining.name) if joining else [key]
    every = players.keys_of(connection, kept.name) + came
    if len(every) > MAX_KEYS:
        raise Refusal(f"A player may have {MAX_KEYS} keys at most. 'unlink KEY' removes one.")
    if moderation.is_banned(connection, came, now):
        raise Refusal("A key that is banned can't be linked.")
    first_tries.settle(connection, kept.id, joining.id if joining else 0, every)
    if joining:
        _merge(connection, joining, kept)
    if joining and joining.chosen and not kept.chosen:
        # The code came from the new machine, and a made-up name must not replace a chosen one.
        players.set_name(connection, kept.id, joining.name, now)
        players.change(connection, kept.id, settings=joining.settings | kept.settings)
        belongings.rename(connection, _entrant(kept), Entrant(joining.name, kept.id))
    if joining and joining.first_result is not None and joining.settings.get("watchers") == "off":
        # Or the runs that it brings would become public.
        private = players.settings_of(connection, kept.id) | {"watchers": "off"}
        players.change(connection, kept.id, settings=private)
    for one in came:
        sql.upsert(connection, player_keys, fingerprint=one, player_id=kept.id, linked=now)
    descent_tries.settle(connection, key)
    if ends := [
        mute.until for one, mute in moderation.mutes(connection, now).items() if one in every
    ]:
        moderation.mute(connection, every, max(ends), now)
    return _player_of(connection, key), came


def unlink(
    connection: Connection, key: str, leaving: str, address: str, now: float
) -> StoredPlayer:
    """Has one of a player's keys remove another, or itself. Gives the player as they are now."""
    sql.lock(connection, sql.GAME_DATA)
    own = [one.fingerprint for one in keys(connection, key)] or [key]
    if leaving not in own:
        raise Refusal("That is not one of your keys. The command 'keys' lists them.")
    if len(own) == 1:
        raise Refusal("That is your only key. 'forget --yes' deletes the player.")
    player, staying = _player_of(connection, key), [one for one in own if one != leaving]
    tried = first_tries.latest(connection, player.id, own)
    departures.add(connection, leaving, player.id, tried, address, now)
    connection.execute(delete(player_keys).filter_by(fingerprint=leaving))
    link_codes.revoke(connection, player.id)  # the key that leaves may have asked for it
    if player.main_key == leaving:
        players.change(connection, player.id, main_key=staying[0])
    return _player_of(connection, staying[0])


def forget_some_runs(connection: Connection, key: str) -> bool:
    """Does the long part of `forget`, a batch at a time. False once none is left."""
    sql.lock(connection, sql.GAME_DATA)
    player = players.get(connection, key)
    if not player:
        return False
    who = _entrant(player)
    return belongings.delete_some_runs(connection, who) or belongings.delete_some_maps(
        connection, who
    )


def forget(connection: Connection, key: str, address: str, now: float) -> list[str]:
    """Deletes a key's player, if it has one. Gives the keys that were theirs."""
    sql.lock(connection, sql.GAME_DATA)
    if not (player := players.get(connection, key)):
        return []
    own = players.keys_of(connection, player.name)
    tried = first_tries.latest(connection, player.id, own)
    for one in own:
        departures.add(connection, one, player.id, tried, address, now)
    belongings.forget(connection, _entrant(player))
    as_guest = update(tables.visitors).where(tables.visitors.c.fingerprint.in_(own))
    connection.execute(as_guest.values(guest_name=None))
    _delete(connection, player.id)
    return own


def rename(connection: Connection, old: str, new: str, now: float) -> StoredPlayer | None:
    """Renames a player, whom it gives, or else a guest. Their results and maps follow."""
    sql.lock(connection, sql.GAME_DATA)
    player = players.named(connection, old)
    before = _entrant(player) if player else Entrant(old, None)
    after = before._replace(name=new)
    if new.casefold() != old.casefold() and (
        players.named(connection, new)
        or pen_names.is_anothers(connection, new, player.main_key if player else None)
        or (not player and belongings.has_results(connection, after))
    ):
        raise Refusal(f"The name {new} is taken.")
    if player:
        players.set_name(connection, player.id, new, now)
        if player_maps.rename(connection, player.id, new):
            pen_names.grant(connection, new, player.id, now)
    belongings.rename(connection, before, after)
    return players.named(connection, new)


def _merge(connection: Connection, joining: StoredPlayer, kept: StoredPlayer) -> None:
    belongings.merge(connection, _entrant(joining), _entrant(kept))
    firsts = [one.first_result for one in (joining, kept) if one.first_result is not None]
    players.change(connection, kept.id, first_result=min(firsts, default=None))
    if players.is_newcomer(connection, kept.id) and not players.is_newcomer(connection, joining.id):
        # The room that was paid for one name now keeps the other.
        payer = connection.scalar(select(tables.players.c.charged_to).filter_by(id=joining.id))
        players.change(connection, kept.id, newcomer_address=None, charged_to=payer)
        players.change(connection, joining.id, charged_to=None)
    _delete(connection, joining.id)


def _delete(connection: Connection, id: int) -> None:
    removal = delete(tables.players).filter_by(id=id).returning(tables.players.c.charged_to)
    quota.refund(connection, connection.scalar(removal), Kind.PLAYERS, quota.PLAYER_OVERHEAD)


def _player_of(connection: Connection, key: str) -> StoredPlayer:
    player = players.get(connection, key)
    assert player
    return player


def _entrant(player: StoredPlayer) -> Entrant:
    return Entrant(player.name, player.id)
