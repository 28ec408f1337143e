"""What holds of whole runs."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from mazehall.games.engine.moves import Action, Pose, View
from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.frame import Size, flattened
from mazehall.games.modes import table
from mazehall.games.modes.descent import looks, wording
from mazehall.games.modes.descent.bestiary import Species
from mazehall.games.modes.descent.bot.styles import BOTS
from mazehall.games.modes.descent.run import Run
from mazehall.games.modes.descent.state import DARK, MAX_HEALTH, Deed, PackItem
from mazehall.games.perception.cone import STILL, spot_at
from mazehall.games.perception.first_person import cast
from mazehall.games.views.classic.view import view
from mazehall.games.views.overhead.window import Overhead
from mazehall.games.views.wide.draw import draw
from mazehall.games.views.wide.glide import STRIDING, TURNING, Camera
from mazehall.games.views.wide.stage import Detail
from mazehall.games.views.words import describe
from mazehall.maps import packing
from mazehall.maps.geometry import COMPASS, Direction
from tests.games.modes.descent.scenes import KEYS, altered, made, pressed, staged

RECORDED = Path(__file__).parent / "recorded"


def blundering(run, seed, keys):
    """Actions that mostly make for the stairs, and are otherwise any keys at all."""
    chance = Random(seed)
    bot = BOTS["rush"](run.sight)
    for _ in range(keys):
        if run.over:
            return
        yield bot.decide() if chance.random() < 0.7 else chance.choice(list(KEYS.values()))


def knowledge(sight):
    memory = {floor: list(known.explored.cells) for floor, known in sight.known_floors.items()}
    return memory, sight.hero, sight.monsters, sight.loot, sight.clues, sight.figures


def test_no_blow_comes_without_a_turns_warning():
    blows = Counter()
    for seed in range(4):
        run = Run.begun(made(seed), seed, View.FIRST_PERSON)
        sight = run.sight
        for action in blundering(run, seed, 1200):
            altered(run, health=99, **({"light": 0} if seed % 2 else {}))
            marked = {(one.species, cell) for one in sight.monsters for cell in one.marks}
            drawn = {one.cell for one in sight.figures if one.look is looks.MARK_LOOK}
            said = " ".join(it for it in wording.warnings(sight) if "about to" in it).lower()
            turns = sight.hero.turns
            run.act(action)
            if sight.hero.turns == turns:
                continue
            harms = [one for one in sight.notes if one.deed in (Deed.HURT, Deed.CHILLED, Deed.FELL)]
            healed = any(
                one.subject == PackItem.BALM and one.deed is Deed.USED for one in sight.notes
            )
            healed |= any(one.deed is Deed.DESCENDED for one in sight.notes)
            assert healed or sight.hero.health == 99 - sum(one.amount for one in harms)
            for deed, cause, _, _ in harms:
                blows[cause] += 1
                assert deed is Deed.FELL or cause in said
                if deed is Deed.HURT:
                    assert (cause, sight.pose.cell) in marked
                    assert sight.pose.cell in drawn
            assert all(line.endswith((".", "!")) for line in wording.happenings(sight))
    assert blows.keys() >= {*Species, DARK}


def _in_every_view(sight):
    wide = draw(sight, Camera(sight.pose), Size(59, 21), Detail.PATTERNED).pixels.tobytes()
    above = [block.rows for _, _, block in Overhead(sight, Size(49, 17)).layers(0, 0)]
    return wide, flattened(view(sight)), above, describe(sight)


@pytest.mark.parametrize("monster", "WLPAJFCSM")
@pytest.mark.parametrize("turns", ["", ">", ">>", "<"])
def test_a_coming_blow_shows_in_every_view_whichever_way_the_player_faces(monster, turns):
    run = staged(f"p{monster}")
    pressed(run, "u." + turns)
    sight = run.sight
    assert sight.threatened
    threatened = _in_every_view(sight)
    sight.monsters = tuple(one._replace(marks=()) for one in sight.monsters)
    assert all(a != b for a, b in zip(threatened, _in_every_view(sight), strict=True))


def test_turning_is_free_and_neither_view_shows_more_than_the_lamp():
    run = Run.begun(made(1), 1, View.FIRST_PERSON)
    sight = run.sight
    for action in blundering(run, 1, 150):
        run.act(action)
        altered(run, health=MAX_HEALTH)
        before, shown = knowledge(sight), set()
        for _ in COMPASS:
            run.act(Action.TURN_LEFT)
            rays = cast(sight._appearance, sight.pose, spot_at(STILL, sight._reach, 0, 0), None)
            assert sight.look(sight.pose, STILL) == rays
            shown |= {cell for _, cell, *_ in rays}
            assert {cell for cell, _ in sight.things_ahead()} <= sight.lamplit
        assert (knowledge(sight), shown) == (before, sight.lamplit)


def test_a_view_that_glides_has_darkness_and_no_gap_where_the_lamp_never_reached():
    run, darkened = Run.begun(made(6), 6, View.FIRST_PERSON), 0
    sight = run.sight
    for action in blundering(run, 6, 40):
        run.act(action)
        altered(run, health=MAX_HEALTH)
        for stance in (STRIDING, TURNING):
            picture = draw(sight, Camera(sight.pose, stance), Size(200, 2), Detail.PLAIN)
            assert picture.colours.shape[1] == picture.width
            for _, cell, walls, goal, thing in sight.look(sight.pose, stance):
                if not sight.known.memory(sight.extent.index(cell)):
                    darkened += 1
                    assert not (goal or thing or any(edge for _, _, edge, _ in walls))
    assert darkened


def test_a_step_from_above_sets_the_facing_even_into_a_wall():
    run = staged("p  ")
    pressed(run, "r^v")
    assert run.sight.pose == Pose((2, 1), Direction.EAST)
    assert wording.told(run.sight, pressed(run, "d")) == ["A wall stops you."]
    assert (run.sight.pose.facing, run.sight.hero.turns) == (Direction.SOUTH, 3)


def test_a_monster_is_known_only_while_it_is_lit_or_next_to_the_player():
    run = staged("C p  C", doors=[(5, 1)], asleep=True, pack=(PackItem.SLIPPERS, None, None, None))
    run.sight.view = View.FIRST_PERSON
    pressed(run, "r")
    assert wording.warnings(run.sight) == ["Crab 3 behind, asleep."]
    pressed(run, "r")
    assert wording.warnings(run.sight) == ["Crab 1 ahead, asleep.", "Crab 4 behind, asleep."]
    assert [entry.name for entry, _ in wording.explained(run.sight)] == [
        "crab",
        "asleep",
        "slippers",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_run_of_mixed_keys_resumes_and_replays_exactly(seed):
    run = Run.begun(made(seed), seed, View.ABOVE)
    for count, action in enumerate(blundering(run, seed, 300)):
        run.act(action, 400 * count)
    resumed = Run.resumed(run.game.map, run.game.packed(), View.FIRST_PERSON)
    assert knowledge(resumed.sight) == knowledge(run.sight)
    replay = table.replay(run.game.map, run.game.packed())
    replay.until(replay.end_ms)
    assert replay.game.checksum() == resumed.game.checksum() == run.game.checksum()
    sent = json.dumps(msgspec.to_builtins(snapshot := run.game.snapshot()))
    assert table.decoded("descent", msgspec.convert(json.loads(sent), Snapshot)) == snapshot


def test_a_stored_triumph_still_replays():
    map = packing.unpack((RECORDED / "map.bin").read_bytes())
    run = Run.resumed(map, (RECORDED / "run.bin").read_bytes(), View.ABOVE)
    assert (run.won, run.sight.actor.score, run.game.checksum()) == (True, 3026, "f63ea8e34a413952")


def test_care_wins_a_run_that_the_other_bots_lose():
    def wins(bot):
        run = Run.begun(made(2), 2, View.ABOVE)
        player = BOTS[bot](run.sight)
        while not run.over:
            run.act(player.decide())
        return run.won

    assert list(filter(wins, BOTS)) == ["careful"]


def test_a_grave_is_drawn_in_every_view_once_its_cell_has_been_seen():
    run = staged("p   ", doors=[(3, 1)])
    sight = run.sight
    sight.graves = [looks.grave("ada", (2, 1), 1), looks.grave("bo", (4, 1), 1)]
    pressed(run, ">")
    assert [one.name for one in sight.figures] == ["ada"]
    assert "The grave of ada is one cell east." in describe(sight)
    assert "∩" in "".join(flattened(Overhead(sight, Size(40, 9)).layers(0, 0)))
    assert "RIP" in "".join(flattened(view(sight)))


def test_it_stays_out_of_lobbies():
    assert "descent" not in table.lobby_modes()
