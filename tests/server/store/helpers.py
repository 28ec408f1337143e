import secrets as random
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from sqlalchemy import select

from mazehall.maps import build
from mazehall.server.store import (
    admins,
    daily,
    maps,
    moderation,
    players,
    runs,
    secrets,
    sql,
    tables,
)
from mazehall.server.store.runs import Entrant

ADA, BOB = Entrant("ada", "SHA256:ada"), Entrant("bob", "SHA256:bob")
BOT = Entrant("moss", None, bot=True)
DAY = date(2030, 1, 10)


def corridor(length, title=""):
    return build.dungeon([" " * length + ">"], (1, 1), title=title)


HALL = corridor(3)


def guest(name):
    return Entrant(name, None)


def won(entrant):
    return entrant._replace(won=True)


def solo(
    store, entrant, ms, steps=9, map=HALL, view="maze", token=None, tape=b"r", now=5.0, **more
):
    token = token or random.token_hex()
    run = (token, map, "hall", view, entrant, ms, steps, 1, tape, "sum", now)
    return store.call(runs.save_solo, *run, **more)


def play_round(store, *entrants, mode="race", map=HALL, token=None, tape=b"r", now=5.0, code=""):
    token = token or random.token_hex()
    return store.call(
        runs.save_round, token, map, "hall", "maze", mode, entrants, 1, tape, "sum", now, code
    )


def upload(store, name, map, replace=False):
    return store.call(maps.add, name, map, "text", "root", 1.5, replace=replace)


def together(work, count=6):
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(work, range(count)))


def dump(store, names=tuple(tables.metadata.tables)):
    """Every row, by table."""

    def read(connection):
        rows = (connection.execute(select(tables.metadata.tables[name])) for name in names)
        return {
            name: sorted(map(tuple, own), key=repr) for name, own in zip(names, rows, strict=True)
        }

    return store.call(read)


def fill_version_1(store):
    upload(store, "crypt", corridor(2, "Crypte é"))
    upload(store, "crypt", HALL, replace=True)
    store.call(admins.add, "SHA256:root", "ssh-ed25519 AAAA", "root", 1.25)
    store.call(secrets.keep, "daily", b"\0\xff")


def fill_version_2(store):
    fill_version_1(store)
    store.call(players.name, ADA.fingerprint, "Ada", 1_900_000_000.125, chosen=True)
    store.call(players.save_settings, ADA.fingerprint, {"view": "wide"})
    store.call(moderation.ban, "192.0.2.0/24", "spam", None, "root", 2.0)
    store.call(moderation.log, "root", "ban", "192.0.2.0/24", 2.0)


def fill_version_3(store):
    fill_version_2(store)
    store.call(daily.attempt, DAY, ADA.fingerprint, 3.0)
    solo(store, ADA, 900, day=DAY)
    solo(store, guest("eve"), 800)
    play_round(store, won(ADA), BOT)


def fill(store):
    """Puts a row in every table."""
    fill_version_3(store)
    play_round(store, ADA, BOB, mode="tag", code="SESAME")
    store.call(sql.upsert, tables.mutes, target=BOB.fingerprint, until=9.0)
