import secrets as random
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from sqlalchemy import select

from mazehall.maps import build
from mazehall.server.store import (
    accounts,
    admins,
    daily,
    descents,
    drafts,
    link_codes,
    maps,
    moderation,
    players,
    publishing,
    purges,
    runs,
    saved_descents,
    saved_games,
    secrets,
    sql,
    stars,
    tables,
    visitors,
)
from mazehall.server.store.moderation import Ban
from mazehall.server.store.quota import Account
from mazehall.server.store.runs import NewRun, Participant
from mazehall.server.store.saved_descents import DescentOwner, SavedDescent
from mazehall.server.store.saved_games import SavedGame, Slot

ADA, BOB = Participant("ada", "SHA256:ada"), Participant("bob", "SHA256:bob")
BOT = Participant("moss", None, bot=True)
HOME = Account("192.0.2.1", 2**40)
DAY = date(2030, 1, 10)


def corridor(length, title=""):
    return build.dungeon([" " * length + ">"], (1, 1), title=title)


HALL = corridor(3)


def guest(name):
    return Participant(name, None)


def won(entrant):
    return entrant._replace(won=True)


def name(store, key, name, address=HOME.address, replace=True):
    return store.call(players.choose_name, key, name, address, 1.0, replace=replace)


def new_run(store, people, map=HALL, map_name="hall", view="maze", token=None, tape=b"r", **more):
    for one in people:
        if one.fingerprint and not store.call(players.get, one.fingerprint):
            name(store, one.fingerprint, one.name)
    generated = map_name == "random" or "day" in more
    facts = (token or random.token_hex(), map, map_name, generated, view, people)
    return NewRun(*facts, 1, tape, "sum", 5.0, **more)


def solo(store, who, ms, steps=9, ranked=True, account=HOME, **more):
    run = new_run(store, [who], ms=ms, steps=steps, **more)
    return store.call(runs.save_solo, run, account, ranked=ranked)


def play_round(store, *people, mode="race", account=HOME, **more):
    return store.call(runs.save_round, new_run(store, people, mode=mode, **more), account)


def game(tape=b"r", map=HALL, time=5.0):
    return SavedGame(map.digest, "hall", "maze", 1, tape, 2.0, time, time + 900)


def hold(store, slot, account=HOME, map=HALL, **more):
    store.call(saved_games.save, slot, game(map=map, **more), map, account, generated=True)


def begin_daily(store, who, day=DAY, account=HOME):
    return store.call(daily.begin, Slot(who.fingerprint, day=day), game(), HALL, account)


def daily_result(store, who, ms, day=DAY, account=HOME):
    name(store, who.fingerprint, who.name)
    begin_daily(store, who, day, account)
    return solo(store, who, ms, day=day, account=account)


def begin_descent(store, who, day=None, *, ranked=True, now=1.0, account=HOME):
    """None if it is refused."""
    run = SavedDescent(random.token_hex(8), "first", ranked, day, "maze", 1, b"tape", now, 2e9)
    owner = DescentOwner(who.fingerprint, who.name)
    return run if store.call(saved_descents.begin, owner, run, account) else None


def end_descent(store, who, run, score, account=HOME):
    facts = HALL, "the descent", True, "maze", [who], 1, b"tape", "sum", run.time
    ending = descents.Epitaph(score, 9, 1, 2, 1, False, True, "Shot by an archer on floor 1")
    return store.call(descents.save, run, NewRun(run.token, *facts), ending, account)


def upload(store, name, map, replace=False):
    return store.call(maps.add, name, map, "text", "root", 1.5, replace=replace)


def builder(who, account=HOME):
    return drafts.Builder(who.fingerprint, account, 1.0)


def save_draft(store, who, draft="crypt", text="text", revision=None, account=HOME):
    if not store.call(players.get, who.fingerprint):
        name(store, who.fingerprint, who.name)
    return store.call(drafts.save, builder(who, account), draft, text, revision, 5.0)


def publish(store, who, draft="crypt", map=HALL, account=HOME):
    save_draft(store, who, draft, map.digest, account=account)
    run, revision = new_run(store, [], map, "", ms=900, steps=3), drafts.revision_of(map.digest)
    return store.call(publishing.publish, builder(who, account), draft, revision, run)[0]


def link(store, owner, joiner, now=6.0):
    store.call(link_codes.issue, owner.fingerprint, "CODE", HOME.address, now)
    return store.call(accounts.link, joiner.fingerprint, "CODE", now)


def purge(store, selection, purged=True):
    while store.call(purges.mark_some, selection, HOME.ceiling, purged=purged):
        pass
    store.call(purges.mark_wins, selection, purged=purged)
    store.call(purges.mark_maps, selection, purged=purged)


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


def fill(store):
    """Puts a row in every table."""
    upload(store, "crypt", corridor(2, "Crypte é"))
    upload(store, "crypt", HALL, replace=True)
    store.call(admins.add, "SHA256:root", "ssh-ed25519 AAAA", "root", 1.25)
    store.call(secrets.keep, "daily", b"\0\xff")
    store.call(moderation.ban, [Ban("192.0.2.0/24", "", "spam", None, "root", 2.0)])
    store.call(moderation.log, "root", "ban", "192.0.2.0/24", 2.0)
    daily_result(store, ADA, 900)
    store.call(players.save_settings, ADA.fingerprint, {"view": "wide"}, "", 1_900_000_000.125)
    store.call(stars.award, ADA.fingerprint, "level.doorstep", 5, HOME, 1.0)
    solo(store, guest("eve"), 800)
    play_round(store, won(ADA), BOT)
    play_round(store, ADA, BOB, mode="tag", code="SESAME")
    store.call(sql.upsert, tables.mutes, target=BOB.fingerprint, until=9.0)
    hold(store, Slot(BOB.fingerprint))
    store.call(saved_games.beat, 6.0)
    board = {"digest": HALL.digest, "view": "maze", "name": "hall", "layout": HALL.layout}
    store.call(sql.upsert, tables.released_boards, **board)
    purge(store, purges.of_run(solo(store, guest("zed"), 700).id))
    publish(store, ADA)
    end_descent(store, ADA, begin_descent(store, ADA, DAY), 300)
    begin_descent(store, ADA)
    link(store, ADA, Participant("", "SHA256:spare"))
    store.call(accounts.unlink, ADA.fingerprint, "SHA256:spare", HOME.address, 6.0)
    store.call(link_codes.issue, ADA.fingerprint, "UNUSED", HOME.address, 6.0)
    store.call(link_codes.guess, "WRONG", HOME.address, 6.0)
    store.call(visitors.note, [visitors.Visit("eve", True, None, HOME.address, 6.0)])


def owner(store, who):
    return f"player {store.call(players.id_of, who.fingerprint)}"
