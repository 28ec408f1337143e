"""Each habit, and the way to use it."""

import pytest

from mazehall.games.modes.descent.bestiary import Intent, Trick
from mazehall.games.modes.descent.state import MAX_HEALTH
from mazehall.games.modes.descent.wording import happenings
from mazehall.maps.things import ThingColour
from tests.games.modes.descent.scenes import monsters, pressed, staged


def fought(keys, *rows, **options):
    """The health that was lost, and the monsters that are left."""
    run = staged(*rows, **options)
    pressed(run, keys)
    return MAX_HEALTH - run.sight.hero.health, monsters(run)


def test_a_bite_is_marked_and_then_lands_unless_the_player_moves():
    lost, [weasel] = fought(".", " p W")
    assert (lost, weasel.marks) == (0, ((2, 1),))
    assert fought("..", " p W")[0] == 1
    assert fought(".l", " p W")[0] == 0
    assert fought(".r", " p W") == (0, [])


def test_a_sleeper_wakes_when_the_player_is_near_but_not_through_a_door():
    assert fought("r", "p    C", asleep=True)[1][0].intent is Intent.ASLEEP
    assert fought("rr", "p    C", asleep=True)[1][0].intent is Intent.ALERT
    assert not fought("rrrr", "p    C", asleep=True, doors=[(5, 1)])[1][0].awake


def test_a_longhorn_that_misses_reels_or_runs_into_a_pit():
    assert fought("..", " p  L", "# ###")[0] == 2
    assert fought(".l", " p  L", "# ###")[0] == 2
    lost, [longhorn] = fought(".d", " p  L", "# ###")
    assert (lost, longhorn.cell, longhorn.intent) == (0, (1, 1), Intent.RESTING)
    assert fought(".dulll", " p  L", "# ###") == (0, [])
    assert fought("..", "p o L") == (0, [])


def test_a_pike_reaches_two_cells_and_then_rests():
    lost, [pikeman] = fought("..", "p P")
    assert (lost, pikeman.intent) == (2, Intent.RESTING)


def test_an_arrow_hits_whoever_is_first_in_line():
    lost, [archer] = fought("..", "p  WA")
    assert (lost, archer.cell, archer.rest) == (0, (5, 1), 2)
    assert fought("..", "p   A")[0] == 2
    assert fought("..", "p   A", light=0)[0] == 0


def test_a_jackal_runs_two_cells_and_is_helpless_at_a_door():
    assert fought(".", "p    J")[1][0].cell == (4, 1)
    assert fought(".rr", "p J")[0] == 1
    assert fought(".rr", "pJ", doors=[(1, 1)]) == (0, [])


def test_a_fumeball_bursts_over_monsters_too():
    assert fought("r.", "p  F")[0] == 3
    run = staged("p  FC", asleep=True)
    pressed(run, "r.l")
    assert (run.sight.hero.health, run.sight.hero.outwitted, monsters(run)) == (MAX_HEALTH, 1, [])


def test_a_turn_is_told_in_order_and_with_every_bite():
    run = staged("p  FC", asleep=True)
    pressed(run, "r.l")
    assert happenings(run.sight) == ["The fumeball bursts.", "The crab dies."]
    run = staged("WpW")
    pressed(run, "..")
    assert happenings(run.sight) == ["The weasel bites you for 1."] * 2


def test_a_crab_is_shoved_until_it_has_no_room():
    _, [crab] = fought("r", "pC== ")
    assert (crab.cell, crab.health) == ((5, 1), 3)
    assert fought("r", "pC")[1][0].health == 2
    assert fought("r", "pC=o") == (0, [])


def test_a_stomper_can_be_worn_down_by_stepping_away_and_in():
    assert fought(".lrrrlrrr", " pS") == (0, [])
    assert fought(".rr", " pS")[0] == 3


def test_monsters_forget_ice():
    assert fought(".", "o==J", "# ##", "#p##") == (0, [])


def test_a_gate_crushes_a_pursuer():
    assert fought(".l", "/pgW") == (0, [])


def test_a_slide_ends_in_a_strike():
    run = staged("p==W ", asleep=True)
    pressed(run, "r")
    assert (run.sight.pose.cell, monsters(run), run.sight.hero.slain) == ((3, 1), [], 1)


class TestMinotaur:
    def test_no_strike_hurts_it(self):
        run = staged("pM")
        pressed(run, "r")
        assert (monsters(run)[0].health, happenings(run.sight)) == (3, ["The minotaur is unhurt."])

    @pytest.mark.parametrize(
        ("row", "doors", "tricks"),
        [
            ("  p M", [], ()),
            ("  p M", [(1, 1)], (Trick.DOOR,)),
            ("G p M", [], (Trick.GATE,)),
            ("g p M", [], ()),
            ("==p M", [], (Trick.ICE,)),
        ],
    )
    def test_its_own_charge_wounds_it(self, row, doors, tricks):
        run = staged(row, "## ##", doors=doors)
        pressed(run, ".d")
        assert (run.sight.hero.tricks, monsters(run)[0].health) == (tricks, 3 - len(tricks))

    def test_it_backs_away_from_a_door_so_that_the_player_is_never_shut_out(self):
        run = staged(" p M", doors=[(1, 1)])
        pressed(run, ".l...r")
        assert (run.sight.hero.tricks, run.sight.pose.cell) == ((Trick.DOOR,), (2, 1))

    def test_it_falls_for_each_trick_once(self):
        assert fought(".d", "==p M", "## ##", tricks=(Trick.ICE,))[1][0].health == 3

    def test_the_third_wound_gives_its_key(self):
        run = staged("==p M", "## ##", tricks=(Trick.DOOR, Trick.GATE))
        scene = run.game.rules.scene
        scene.monsters[5, 1] = scene.monsters[5, 1]._replace(health=1)
        pressed(run, ".d")
        assert (monsters(run), run.sight.actor.held.keys) == ([], ThingColour.GOLD)
