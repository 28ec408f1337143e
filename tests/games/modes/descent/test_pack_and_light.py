import pytest

from mazehall.games.modes.descent import state
from mazehall.games.modes.descent.state import MAX_HEALTH, PackItem
from mazehall.games.modes.descent.wording import NO_USE, fate, told, warnings
from tests.games.modes.descent.scenes import monsters, pressed, staged

FULL = (PackItem.BALM, PackItem.OIL, PackItem.KNIFE, PackItem.JAVELIN)


def carrying(item, *rows, **scene):
    return staged(*rows, pack=(item, None, None, None), **scene)


class TestPack:
    def test_walking_takes_an_item_if_there_is_room(self):
        run = carrying(PackItem.OIL, "p ", loot=(((2, 1), PackItem.MAUL),))
        assert told(run.sight, pressed(run, "r")) == ["You take the maul: key 2."]
        assert (run.sight.hero.pack[:2], run.sight.loot) == ((PackItem.OIL, PackItem.MAUL), ())

    @pytest.mark.parametrize(
        ("key", "left"),
        [("1", PackItem.BALM), ("2", None), ("3", PackItem.KNIFE), ("4", PackItem.JAVELIN)],
    )
    def test_with_a_full_pack_a_key_uses_an_item_or_else_swaps_it(self, key, left):
        run = staged("p ", pack=FULL, loot=(((2, 1), PackItem.MAUL),))
        pressed(run, "r")
        assert run.sight.hero.pack == FULL
        pressed(run, key)
        assert run.sight.hero.pack[int(key) - 1] is PackItem.MAUL
        assert run.sight.loot == ((((2, 1), left),) if left else ())

    @pytest.mark.parametrize("item", [None, *sorted(set(PackItem) - {PackItem.CHART})])
    def test_nothing_is_wasted(self, item):
        run = carrying(item, "p ", light=state.MAX_LIGHT)
        before = run.game.snapshot()
        assert told(run.sight, pressed(run, "1")) == [NO_USE]
        assert (run.game.snapshot(), len(run.game.recording)) == (before, 0)


class TestItems:
    def test_balm_and_oil(self):
        run = staged("p ", pack=FULL, health=1, light=0)
        pressed(run, "12")
        hero = run.sight.hero
        assert (hero.health, hero.light) == (1 + state.BALM_HEALTH, state.OIL_LIGHT - 1)

    def test_a_javelin_lies_where_it_struck(self):
        run = carrying(PackItem.JAVELIN, "A  p J", asleep=True)
        pressed(run, "1")
        assert [one.cell for one in monsters(run)] == [(1, 1)]
        assert run.sight.loot == (((6, 1), PackItem.JAVELIN),)

    def test_thunder_and_poppy_reach_two_steps(self):
        run = carrying(PackItem.THUNDER, "CCpCCC", asleep=True)
        pressed(run, "1")
        assert [one.cell for one in monsters(run)] == [(6, 1)]
        run = carrying(PackItem.POPPY, "Wp")
        pressed(run, ".1" + "." * state.POPPY_TURNS)
        assert run.sight.hero.health == MAX_HEALTH

    def test_a_chart_shows_the_floor_but_no_monster(self):
        run = carrying(PackItem.CHART, "p iC", doors=[(1, 1)], asleep=True)
        assert not list(run.sight.known.things())
        pressed(run, "1")
        assert ([cell for cell, _ in run.sight.known.things()], run.sight.monsters) == (
            [(3, 1)],
            (),
        )

    def test_a_spade_leads_to_the_foot_of_the_stairs(self):
        run = carrying(PackItem.SPADE, "p  d")
        pressed(run, "1")
        assert (run.sight.actor.position, run.sight.hero.health) == (((4, 1), 2), MAX_HEALTH)

    def test_a_knife_is_for_a_monster_that_is_off_guard(self):
        for keys, left in (("r", 1), (".r", 3)):
            run = carrying(PackItem.KNIFE, "pS")
            pressed(run, keys)
            assert monsters(run)[0].health == left

    def test_a_maul_spoils_a_blow(self):
        run = carrying(PackItem.MAUL, "pJ ")
        pressed(run, ".r")
        assert (run.sight.hero.health, monsters(run)[0].cell) == (MAX_HEALTH, (3, 1))

    @pytest.mark.parametrize(("row", "lost"), [("pS", 2), ("pW", 1)])
    def test_a_shield_softens_a_blow_but_never_stops_it(self, row, lost):
        run = carrying(PackItem.SHIELD, row)
        pressed(run, "..")
        assert run.sight.hero.health == MAX_HEALTH - lost

    def test_slippers(self):
        run = carrying(PackItem.SLIPPERS, "p  J", asleep=True)
        pressed(run, "r")
        assert not monsters(run)[0].awake
        run = carrying(PackItem.SLIPPERS, "p   J")
        pressed(run, ".")
        assert monsters(run)[0].cell == (5, 1)


class TestLight:
    def test_it_burns_by_the_turn_and_torches_and_stairs_give_more(self):
        run = staged("pid", light=50)
        pressed(run, "<>ul.r")
        assert run.sight.hero.light == 48 + state.TORCH_LIGHT
        pressed(run, "r")
        assert run.sight.hero.light == 48 + state.TORCH_LIGHT + state.STAIRS_LIGHT

    @pytest.mark.parametrize(("health", "after"), [(1, 2), (MAX_HEALTH, MAX_HEALTH)])
    def test_the_stairs_heal_a_little(self, health, after):
        run = staged("pd", health=health)
        pressed(run, "r")
        assert run.sight.hero.health == after

    def test_a_pit_costs_health_and_gives_no_light(self):
        run = staged("pod", light=50)
        pressed(run, "r")
        assert (run.sight.floor, *run.sight.hero[:2]) == (2, MAX_HEALTH - state.FALL_DAMAGE, 50)

    def test_the_dark_shortens_sight_and_kills(self):
        run = staged("p     ", light=1, health=1)
        assert len(run.sight.lamplit) == 5
        pressed(run, "." * state.GLOOM_TURNS)
        assert (len(run.sight.lamplit), warnings(run.sight)) == (
            3,
            ["The dark is about to strike."],
        )
        pressed(run, ".")
        assert (run.over, run.won) == (True, False)
        assert fate(run.sight.hero, 1, won=False) == "Taken by the dark on floor 1"
