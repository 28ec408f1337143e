"""Makes the files beside it. It runs only in a checkout of the released commit, 538659e:

    .venv/bin/python -m make FOLDER

They are a hall as that release stored it: its SQLite file, its backup, the same on PostgreSQL,
and what that release answered about it. The host key in the backup guards nothing.
"""

import asyncio
import hashlib
import json
import random
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

from mazehall.games.moves import View
from mazehall.server import app
from mazehall.server.hall import daily
from mazehall.server.lobby.board import Phase
from mazehall.server.screens.replay.recorded import Recorded
from mazehall.server.settings import Settings
from mazehall.server.store import runs
from tests.engines import Postgres
from tests.programs import mazehall
from tests.routes import solution
from tests.visitors import Visitor, data_of, run

CODE = "SESAME"
DAYS = (date(2026, 12, 29), date(2026, 12, 30))
CRYPT = "#######\n#p # >#\n#     #\n#######\n"
UPLOADS = [
    ("crypt", "title: The Crypt\n#####\n#p >#\n#####\n"),
    ("crypt", f"title: The Cript\n{CRYPT}"),
    ("crypt", f"title: The Crypt, é\nauthor: ada\n{CRYPT}"),
    ("twin", f"title: The Cript\n{CRYPT}"),
    ("gates", "goal: 2,3\nWN.. .N.. .N.E\nW... W.D. ...E\nW.S. .DS. H.SE\n"),
    ("gone", "####\n#p>#\n####\n"),
]
QUESTIONS = [
    *(f"scores {name}" for name in ("crypt", "twin", "gates", "first-steps", "cellar", "library")),
    *(f"scores daily-{day}" for day in DAYS),
    *(f"scores --mode {mode}" for mode in ("race", "tag", "minotaur")),
    *("scores --rounds", "maps", "versions crypt", "versions gone", "bans", "log"),
]


async def solo(hall, command, name, *, guest=False, dawdle=0):
    player = Visitor(hall, command, user=name, key=None if guest else name)
    await player.see("q back")
    game = player.session.game.attempt.run
    detour = "lr" * dawdle if game.view is View.FIRST_PERSON else "du" * dawdle
    for key in detour + solution(game.map, game.view):
        player.press(key)
        await asyncio.sleep(random.choice((0, 0, 0.2)))
    await player.see("Saved as replay")
    player.drop()
    await hall.tasks.finish(5)


async def contest(hall, command, *people, moves="fflrb"):
    """The first of a race runs to the goal, and a third leaves. All others wander."""
    players = []
    for name, keyed in people:
        players.append(Visitor(hall, command, user=name, key=name if keyed else None))
        await players[-1].see("Invite")
        players[0].press("w")
    await asyncio.sleep(0.3)
    for player in players:
        player.press("r")
    owner = hall.lobbies.owned[players[0].session.game._membership.feed.id]
    room = owner.room
    await players[0].until(lambda: room.phase is Phase.PLAYING)
    racing = room.terms.mode == "race"
    route = list(solution(room.round.contest.map, room.terms.view)) if racing else []
    while room.phase is not Phase.RESULTS:
        await asyncio.sleep(0.25)
        if len(players) > 2 and room.round.contest.ticks > 30:
            players.pop().press("q")
        for player in players:
            player.press(route.pop(0) if route and player is players[0] else random.choice(moves))
    for player in players:
        player.press("q")


async def fill(hall):
    async def admin(command, stdin=""):
        done = await run(hall, command, stdin.encode(), admin=True)
        assert done.status == 0, done.errors

    for number, (name, text) in enumerate(UPLOADS):
        await admin(f"upload {name} --replace", text)
        await solo(hall, f"dungeon {name}", ("ada", "bob")[number % 2], dawdle=number == 2)
    await solo(hall, "dungeon crypt", "bob", dawdle=3)
    await solo(hall, "maze crypt", "eve", guest=True)
    for dawdle in (4, 1, 2):
        await solo(hall, "maze first-steps", "ada", dawdle=dawdle)
    await solo(hall, "maze first-steps", "eve", guest=True)
    await solo(hall, "dungeon cellar", "eve", guest=True)
    await solo(hall, "maze library", "bob")
    await solo(hall, "maze random --seed 7", "ada")
    await solo(hall, "dungeon random --seed 7", "eve", guest=True)
    for day in DAYS:
        daily.today = lambda day=day: day
        await solo(hall, "daily", "ada")
    await solo(hall, "daily", "ada")
    await solo(hall, "daily", "bob", dawdle=2)
    (await Visitor(hall, "daily", user="cy", key="cy").see("ranked")).press("q")
    (await Visitor(hall, key="passer").see("Quit")).drop()
    await run(hall, "settings view wide", key="cy")
    await asyncio.gather(
        contest(hall, "lobby one --map open-house", ("ada", 1), ("eve", 0), ("cy", 1)),
        contest(hall, "lobby two --mode tag --above", ("bob", 1), ("fay", 0), moves="lrud"),
        contest(hall, "lobby three --mode minotaur --map knossos", ("dee", 1)),
        contest(hall, "lobby four --map cellar --above", ("gil", 0), moves="lrud"),
        contest(hall, f"lobby five --map gates --code {CODE} --bots off", ("hal", 1), ("ivy", 0)),
    )
    for command in ("remove gone", "ban cy spam --forever", "ban 198.51.100.0/24 --forever"):
        await admin(command)
    await admin("mute dee --for 9999w")


async def answers(hall):
    replays = {}
    while stored := hall.store.call(runs.load, len(replays) + 1, CODE):
        tape = Recorded(await hall.catalogue.load(stored.digest), stored).tape()
        seats, trace = range(len(stored.entrants)), []
        while tape.next_ms is not None:
            tape.step()
            trace.append([tape.ms, [tape.pose(seat) for seat in seats]])
        assert tape.checksum() == stored.checksum
        replays[stored.id] = {
            "map": stored.map_name,
            "view": stored.view,
            "mode": stored.mode,
            "names": [entrant.name for entrant in stored.entrants],
            "ms": tape.ms,
            "steps": [tape.steps(seat) for seat in seats],
            "trace": hashlib.sha256(json.dumps(trace).encode()).hexdigest(),
        }
    names = ("crypt", "twin", "gates", *(f"daily-{day}" for day in DAYS[:1]))
    return {
        "listings": {one: await data_of(hall, one, admin=True) for one in QUESTIONS},
        "personal": {key: await data_of(hall, "scores", key=key) for key in ("ada", "bob", "hal")},
        "downloads": {name: (await run(hall, f"download {name}")).output for name in names},
        "replays": replays,
    }


async def make(folder, data):
    async with app.running(Settings(data=data, ssh_port=0, telnet_port=0)) as node:
        await fill(node.hall)
        said = {"host key": node.fingerprint} | await answers(node.hall)
    (folder / "answers.json").write_text(json.dumps(said, indent=1) + "\n")


def main(folder):
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        data = Path(scratch)
        asyncio.run(make(folder, data))
        shutil.copyfile(data / "mazehall.db", folder / "mazehall.db")
        mazehall("backup", folder / "backup.zip", "--data", data, check=True)
        mazehall("copy-store", "--data", data, "--database-url", postgres.url, check=True)
        dump = ["pg_dump", "--inserts", "--no-owner", postgres.url]
        lines = subprocess.check_output(dump, text=True).splitlines()
        statements = [line for line in lines if line and not line.startswith(("--", "\\"))]
        (folder / "postgresql.sql").write_text("\n".join(statements) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
