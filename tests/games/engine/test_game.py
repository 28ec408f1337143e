from mazehall.games.engine.events import Blocked, News, Stepped, Turned
from mazehall.games.engine.moves import FIRST_OWN_ACTION, Action, View
from mazehall.games.engine.world import MAX_NEWS
from mazehall.games.modes.race import FINISHED
from mazehall.maps.geometry import Direction, Edge
from tests.games.drawn import drawn, walked
from tests.games.rounds import CORRIDOR, above, dungeon

ROOMS = drawn("facing: east\nWNSD DNSH HNS.")


def test_a_step_says_which_edge_it_crossed():
    walk = walked(ROOMS, "")
    assert walk.act(Action.FORWARD) == [Stepped(0, (1, 1), Direction.EAST, Edge.DOOR)]
    assert walk.act(Action.FORWARD) == [Stepped(0, (2, 1), Direction.EAST, Edge.HIDDEN)]
    assert walk.act(Action.BACKWARD) == [Stepped(0, (3, 1), Direction.WEST, Edge.HIDDEN)]


def test_a_turn_is_no_step():
    walk = walked(ROOMS, "")
    assert walk.act(Action.TURN_LEFT) == [Turned(0)]
    assert (walk.actor.pose.facing, walk.actor.steps) == (Direction.NORTH, 0)


def test_a_blocked_step_says_what_stopped_it_and_changes_nothing():
    for keys, edge in (("l", Edge.WALL), ("ff", Edge.OPEN)):
        walk = walked(ROOMS, keys)
        before = walk.game.snapshot(), walk.game.packed()
        assert walk.act(Action.FORWARD, 5000) == [Blocked(0, edge, walk.actor.pose.facing)]
        assert (walk.game.snapshot(), walk.game.packed()) == before


def test_from_above_a_wall_turns_a_runner_but_not_a_solo_player():
    blocked = Blocked(0, Edge.WALL, Direction.WEST)
    assert above(CORRIDOR, "race").game.tick(50, [(0, Action.WEST)]) == [blocked, Turned(0)]
    assert walked(CORRIDOR, "", View.ABOVE).act(Action.WEST) == [blocked]


def test_an_action_that_the_game_lacks_has_no_events():
    walk = walked(ROOMS, "")
    for action in (Action.EAST, Action.LEAVE, FIRST_OWN_ACTION):
        assert walk.act(action) == []
    assert len(walk.game.recording) == 0


def test_news_follows_its_step_and_stays_in_the_snapshot():
    game = above(dungeon("p>"), "race").game
    news = News(50, FINISHED, 1)
    assert game.tick(50, [(1, Action.EAST)]) == [
        Stepped(1, (1, 1), Direction.EAST, Edge.OPEN),
        news,
    ]
    assert game.tick(100, []) == []
    assert game.snapshot().news == (news,)


def test_only_the_latest_news_is_kept():
    game = above(CORRIDOR, "race", seats=MAX_NEWS + 3).game
    for seat in range(MAX_NEWS + 2):
        game.leave(seat)
    assert [news.seat for news in game.snapshot().news] == list(range(2, MAX_NEWS + 2))
