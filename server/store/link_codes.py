"""One-time codes that stand for a player. Only hashes are stored, and wrong guesses are counted."""

import hashlib

from sqlalchemy import Connection, delete, func, insert, select

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import expiring, moderation, players, sql, tables
from mazehall.server.store.players import StoredPlayer
from mazehall.server.store.tables import link_codes, link_guesses

MAX_GUESSES, MAX_GUESSES_PER_ADDRESS = 1000, 10  # within the life of a code


def issue(connection: Connection, key: str, code: str, address: str, now: float) -> StoredPlayer:
    """It takes the place of any earlier code of the key's player."""
    player = players.enrol(connection, key, address, now)
    sql.upsert(connection, link_codes, player_id=player.id, hash=_hashed(code), time=now)
    return player


def guess(connection: Connection, code: str, address: str, now: float) -> StoredPlayer | None:
    """Whose code this is. Wrong ones are counted, and past a limit none is tried."""
    sql.lock(connection, sql.GAME_DATA)
    lately = select(func.count()).where(expiring.current(link_guesses, now))
    wait = f"Try again in {expiring.LINK_SECONDS // 60} minutes."
    here = lately.where(link_guesses.c.address == address)
    if connection.execute(here).scalar_one() >= MAX_GUESSES_PER_ADDRESS:
        raise Refusal(f"Too many wrong codes have come from your address. {wait}")
    if connection.execute(lately).scalar_one() >= MAX_GUESSES:
        raise Refusal(f"Too many wrong codes have been tried on this server. {wait}")
    if not (player := _holder(connection, code, now)):
        connection.execute(insert(link_guesses), {"address": address, "time": now})
    return player


def spend(connection: Connection, code: str, now: float) -> StoredPlayer:
    """For a code that `guess` has just accepted."""
    sql.lock(connection, sql.GAME_DATA)
    if not (player := _holder(connection, code, now)):
        raise wrong()
    if moderation.is_banned(connection, players.keys_of(connection, player.name), now):
        raise Refusal(f"{player.name} is banned from this server.")
    revoke(connection, player.id)
    return player


def revoke(connection: Connection, player_id: int) -> None:
    connection.execute(delete(link_codes).filter_by(player_id=player_id))


def wrong() -> Refusal:
    return Refusal(
        "That code is wrong, used or out of date. 'link' with your own key gives a new one."
    )


def _holder(connection: Connection, code: str, now: float) -> StoredPlayer | None:
    valid = (link_codes.c.hash == _hashed(code)) & expiring.current(link_codes, now)
    key = connection.scalar(select(tables.players.c.main_key).join(link_codes).where(valid))
    return players.get(connection, key) if key else None


def _hashed(code: str) -> str:
    typed = "".join(filter(str.isalnum, code)).upper()
    return hashlib.sha256(typed.encode()).hexdigest()
