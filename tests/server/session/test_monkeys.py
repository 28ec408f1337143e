"""Players who press anything. No session may fail, and nothing may be left behind."""

import asyncio
import os
from random import Random

import pytest

from mazehall.server.session import command_runner
from mazehall.server.terminal.profile import (
    COMMODORE,
    PLAIN_TEXT,
    Colours,
    DisplayMode,
    Glyphs,
    Profile,
)
from tests.server.screens.tour import SOLVED
from tests.visitors import Visitor, until

SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "2")))
PROFILES = [
    Profile(),
    Profile(colours=Colours.TRUE),
    Profile(Glyphs.CP437, Colours.BASIC),
    Profile(mode=DisplayMode.DESCRIBED),
    PLAIN_TEXT,
    COMMODORE,
]
COMMANDS = [
    *(f"/{line}\r" for line in ("maze keep", "dungeon ruins", "maze ruins", "dungeon random")),
    *(f"/{line}\r" for line in ("lobby", "lobby aa", "lobby bb --mode minotaur --above", "daily")),
    *(f"/{line}\r" for line in ("lobby cc --mode tag", "watch aa", "watch m1", "watch m2", "who")),
    *(f"/{line}\r" for line in ("replay 1", "replay 2", "scores first-steps", "steiner", "resume")),
    *(
        f"/{line}\r"
        for line in ("settings", "name m1", "name zz", "help", "download keep", "say 漢\u0301")
    ),
    SOLVED,
]
KEYS = [
    *"fffbllrrrudqxgvmtwehsanp?/ +-,.<>[]o123é漢",
    *["up", "down", "left", "right", "enter"] * 3,
]


@pytest.mark.parametrize("seed", SEEDS)
async def test_anything_may_be_pressed(hall, monkeypatch, seed):
    monkeypatch.setattr(command_runner, "BURST", 10_000)
    dice, monkeys = Random(seed), {}
    for _ in range(1500):
        name = f"m{dice.randrange(6)}"
        monkey = monkeys.get(name)
        if not monkey or monkey.status is not None:
            key = dice.choice([None, name, "shared"])
            monkeys[name] = Visitor(hall, user=name, key=key, profile=dice.choice(PROFILES))
        elif (roll := dice.random()) < 0.01:
            monkeys.pop(name).drop()
        elif roll < 0.04 and monkey.profile != COMMODORE:
            monkey.measure(dice.randrange(160), dice.randrange(60))
            monkey.listener.resized()
        else:
            monkey.raw.clear()
            monkey.press(dice.choice(COMMANDS if roll < 0.12 else KEYS))
        await asyncio.sleep(0.001)
    for monkey in monkeys.values():
        monkey.drop()
    await hall.tasks.finish(20)
    await until(lambda: not hall.sessions)
    assert await hall.roster.everyone() == []
