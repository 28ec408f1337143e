"""The room as a state machine, with a clock that the test moves."""

import random
from contextlib import suppress

import msgspec
import pytest

from mazehall.games.engine.moves import Action, View
from mazehall.games.engine.snapshot import Status
from mazehall.games.match import prepare
from mazehall.games.modes.table import lobby_modes
from mazehall.maps import build, generate
from mazehall.server.lobby.messages import (
    Act,
    ChangeSettings,
    EndRound,
    Kick,
    Leave,
    Say,
    ToggleHostOnly,
    ToggleReady,
)
from mazehall.server.lobby.room import COUNTDOWN, LAST_CALL, MAX_HOST_IDLE, RESULTS, Room
from mazehall.server.lobby.round import Round, with_bots
from mazehall.server.lobby.seats import HELD, MAX_SPECTATORS, Seat, code_claim
from mazehall.server.lobby.services import HEARTBEAT
from mazehall.server.lobby.state import LobbySettings, LobbyState, Phase
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store.runs import Entrant

CORRIDOR = build.dungeon([" " * 6 + ">"], (1, 1))
MAZE = generate.maze(7, 5, 1)
RACE = LobbySettings("race", View.ABOVE, "corridor", "off")


class Lobby:
    """Does for a room what its owner would, and vouches for everyone who isn't `silent`."""

    def __init__(self, *names, code="", settings=RACE, quick=False):
        self.room = Room("crypt", code, settings, quick=quick)
        self.now, self.beat = 100.0, 100.0 + HEARTBEAT
        self.saved, self.silent = [], set()
        for name in names:
            self.join(name, code=code)

    @property
    def state(self):
        return self.room.state()

    @property
    def phase(self):
        return self.room.phase

    @property
    def names(self):
        return [member.name for member in self.state.members]

    def join(self, name, player=None, key=None, watch=False, code="", claim=None):
        seat = self.room.join(Seat(player or name, name, key, watch), code, claim)
        self.tick()
        return seat

    def ask(self, player, request):
        self.room.handle(player, request, self.now)
        self.tick()

    def tick(self):
        room = self.room
        room.advance(self.now)
        if room.wants_round:
            humans = [Entrant(seat.name, seat.fingerprint) for seat in room.seats.starters]
            entrants = with_bots(humans, room.settings)
            map = CORRIDOR if room.settings.mode == "race" else MAZE
            game = prepare(map, room.settings.mode, room.settings.view, 7, len(entrants))
            room.begin(Round(game, entrants, room.settings, self.now + COUNTDOWN))
            room.advance(self.now)
        if room.wants_saving:
            self.saved.append([room.round.entrants[n].name for n in room.round.snapshot.winners])
            room.conclude("saved", self.now)

    def wait(self, seconds):
        """Time passes, and the room is ticked only when it asks to be."""
        end = self.now + seconds
        while (due := min(self.room.due(self.now) or self.beat, self.beat)) <= end:
            self.now = due + 1e-6
            if self.now >= self.beat:
                self.beat += HEARTBEAT
                self.room.heartbeat(self.now)
                here = [s.player for s in self.room.seats if s.held_until is None]
                self.room.vouch([player for player in here if player not in self.silent])
            self.tick()
        self.now = max(self.now, end)

    def start(self):
        for seat in self.room.seats.present:
            if not seat.ready and self.phase in (Phase.WAITING, Phase.RESULTS):
                self.ask(seat.player, ToggleReady())
        self.wait(COUNTDOWN + 0.01)
        return self

    def finish(self, player):
        for _ in range(6):
            self.ask(player, Act(Action.EAST))
            self.wait(0.4)


def test_a_quick_match_has_one_visitor_playing_with_bots_within_ten_seconds():
    lobby = Lobby("ada", quick=True)
    lobby.wait(10)
    assert lobby.phase is not Phase.WAITING and lobby.room.round.snapshot.ms > 0
    assert [entrant.tag for entrant in lobby.state.entrants] == ["guest", "bot", "bot", "bot"]


def test_a_friend_stops_the_countdown_and_plays_too():
    lobby = Lobby("ada", quick=True)
    lobby.wait(LAST_CALL + 1)
    assert lobby.phase is Phase.COUNTDOWN
    lobby.join("bob")
    assert (lobby.phase, lobby.state.countdown) == (Phase.WAITING, LAST_CALL)
    lobby.wait(LAST_CALL + COUNTDOWN + 0.1)
    assert (lobby.phase, lobby.state.round, len(lobby.state.entrants)) == (Phase.PLAYING, 1, 2)


@pytest.mark.parametrize("names", [["ada"], ["ada", "bob"]])
def test_a_named_lobby_waits_and_needs_no_ticks(names):
    lobby = Lobby(*names)
    version = lobby.room.version
    lobby.wait(600)
    assert (lobby.room.version, lobby.room.due(lobby.now)) == (version, None)
    assert not lobby.room.inviting


def test_the_host_starts_a_round_whoever_is_not_ready_and_can_take_it_back():
    lobby = Lobby("ada", "bob", "cy")
    for player, countdown in (("bob", None), ("ada", LAST_CALL), ("ada", None), ("ada", LAST_CALL)):
        lobby.ask(player, ToggleReady())
        assert lobby.state.countdown == countdown
    lobby.wait(LAST_CALL + COUNTDOWN + 0.1)
    assert (lobby.phase, len(lobby.state.entrants)) == (Phase.PLAYING, 3)


def test_a_host_who_keeps_a_ready_player_waiting_in_silence_is_replaced():
    lobby, patience = Lobby("ada", "bob", "cy"), MAX_HOST_IDLE * HEARTBEAT
    lobby.ask("cy", ToggleReady())
    lobby.wait(patience - 1)
    lobby.ask("ada", Say("one more is coming"))
    lobby.wait(patience - 1)
    assert (lobby.state.host, lobby.state.countdown) == ("ada", None)
    lobby.wait(2 * HEARTBEAT + LAST_CALL + COUNTDOWN)
    assert (lobby.state.host, lobby.phase) == ("cy", Phase.PLAYING)


def test_results_stay_until_a_round_is_called_for_and_then_for_long_enough_to_read():
    lobby = Lobby("ada", "bob", quick=True).start()
    lobby.finish("ada")
    lobby.finish("bob")
    lobby.ask("bob", ToggleReady())
    assert lobby.state.countdown == RESULTS
    lobby.ask("bob", ToggleReady())
    lobby.wait(600)
    assert (lobby.phase, lobby.state.countdown) == (Phase.RESULTS, None)
    lobby.join("dee")
    lobby.wait(LAST_CALL + COUNTDOWN + 0.1)
    assert (lobby.phase, lobby.state.round, lobby.state.routes) == (Phase.PLAYING, 2, ())


def test_new_terms_need_new_consent_and_the_wait_ends_with_the_host():
    lobby = Lobby("ada", "bob", quick=True)
    lobby.ask("bob", ToggleReady())
    lobby.ask("bob", ChangeSettings(RACE._replace(bots="hard")))
    assert lobby.state.settings == RACE
    lobby.ask("ada", ChangeSettings(RACE._replace(mode="tag")))
    assert lobby.state.countdown is None and not any(m.ready for m in lobby.state.members)
    lobby.ask("ada", Leave())
    assert (lobby.state.host, lobby.state.countdown) == ("bob", LAST_CALL)


def test_the_score_runs_over_rounds_that_count_and_outlasts_leaving():
    lobby = Lobby("ada", "bob")
    for order in (["bob", "ada"], ["ada", "bob"], ["bob", "ada"]):
        lobby.start()
        for player in order:
            lobby.finish(player)
    lobby.start()
    lobby.join("cy")
    lobby.ask("bob", Leave())
    lobby.ask("ada", EndRound())
    lobby.join("bob")
    assert [(who.name, wins) for who, wins in lobby.state.scores] == [
        ("bob", 2),
        ("ada", 1),
        ("cy", 0),
    ]
    assert lobby.state.counted_rounds == 3


def test_a_round_goes_to_results_and_a_rematch():
    lobby = Lobby("ada", "bob").start()
    lobby.finish("bob")
    lobby.finish("ada")
    assert (lobby.phase, lobby.saved) == (Phase.RESULTS, [["bob"]])
    lobby.start()
    assert (lobby.phase, lobby.state.round) == (Phase.PLAYING, 2)


def test_a_burst_of_keys_gains_nothing():
    lobby = Lobby("ada", "bob").start()
    for _ in range(500):
        lobby.ask("ada", Act(Action.EAST))
    lobby.wait(5)
    assert 1 <= lobby.room.round.snapshot.actors[0].steps <= 2


@pytest.mark.parametrize("mode", lobby_modes())
@pytest.mark.parametrize("ending", [EndRound(), Leave()])
def test_a_round_that_its_only_human_gives_up_has_no_result(mode, ending):
    lobby = Lobby("ada", settings=RACE._replace(mode=mode), quick=True).start()
    lobby.join("late")
    lobby.wait(0.5)
    lobby.ask("ada", ending)
    assert (lobby.phase, lobby.saved) == (Phase.WAITING, [])
    assert "doesn't count" in lobby.state.chat[-1].text and lobby.state.countdown


def test_a_walkover_is_no_win():
    lobby = Lobby("ada", "bob", settings=RACE._replace(mode="tag")).start()
    for action in (Action.NORTH, Action.EAST, Action.SOUTH, Action.WEST):
        lobby.ask("ada", Act(action))
        lobby.wait(0.4)
    lobby.ask("bob", Leave())
    assert (lobby.phase, lobby.saved) == (Phase.WAITING, [])


def test_a_winner_who_leaves_at_once_keeps_the_win():
    lobby = Lobby("ada", "bob").start()
    lobby.finish("ada")
    for player in ("ada", "bob"):
        lobby.room.handle(player, Leave(), lobby.now)
    assert not lobby.room.deserted
    lobby.tick()
    assert lobby.saved == [["ada"]] and lobby.room.deserted


def test_the_host_cannot_end_a_rivals_round():
    lobby = Lobby("ada", "bob").start()
    lobby.ask("ada", EndRound())
    assert lobby.phase is Phase.PLAYING
    lobby.finish("bob")
    lobby.ask("ada", EndRound())
    assert lobby.saved == [["bob"]]


def test_no_round_begins_for_players_who_have_all_dropped():
    lobby = Lobby("ada", quick=True)
    lobby.room.handle("ada", ToggleReady(), lobby.now)
    lobby.room.advance(lobby.now)
    lobby.ask("ada", Leave(dropped=True))
    assert (lobby.phase, lobby.room.round) == (Phase.WAITING, None)
    lobby.join("other", claim=code_claim(lobby.room.seats.of("ada").code))
    assert (lobby.names, lobby.state.countdown) == (["ada"], LAST_CALL)


def test_a_seat_is_held_for_a_minute():
    lobby = Lobby("ada", "bob").start()
    claim = code_claim(lobby.room.seats.of("ada").code)
    lobby.ask("ada", Leave(dropped=True))
    assert lobby.state.host == "bob"
    lobby.wait(HELD - 1)
    assert lobby.join("other", claim=claim).runner == 0 and lobby.state.host == "other"
    lobby.ask("other", Leave(dropped=True))
    lobby.wait(HELD + HEARTBEAT)
    assert lobby.room.round.snapshot.actors[0].status is Status.LEFT
    with pytest.raises(Refusal, match="no longer held"):
        lobby.join("another", claim=claim)


def test_a_key_gets_its_own_seat_under_any_name():
    lobby = Lobby(code="SESAME")
    ada, bob = (lobby.join(name, key="K", code="SESAME") for name in ("ada", "bob"))
    assert lobby.join("BOB", key="K") is bob
    lobby.ask("ada", Leave(dropped=True))
    with pytest.raises(Refusal, match="private"):
        lobby.join("ada", "stranger", key="other")
    assert lobby.join("cy", key="K") is ada


def test_those_on_a_silent_node_are_away_until_it_speaks():
    lobby = Lobby("ada", "bob", "cy", code="SESAME")
    lobby.join("eye", watch=True, code="SESAME")
    lobby.silent = {"bob", "cy", "eye"}
    lobby.wait(10)
    assert [member.away for member in lobby.state.members] == [False, True, True]
    lobby.room.vouch(["bob"])
    lobby.join("cy")  # the same connection, after its node had given the lobby up
    assert [member.away for member in lobby.state.members] == [False] * 3


def test_a_key_cannot_play_and_look_from_above():
    lobby = Lobby("bob", "cy")
    lobby.join("eye", key="K", watch=True)
    lobby.join("ada", key="K")
    assert "can't also watch" in lobby.state.departed["eye"]
    lobby.start()
    with pytest.raises(Refusal, match="can't also watch"):
        lobby.join("eye", key="K", watch=True)
    with pytest.raises(Refusal, match="in that round already"):
        lobby.join("late", key="K")
    lobby.finish("ada")
    assert lobby.join("late", key="K").runner is None


def test_only_the_host_kicks_and_it_lasts():
    lobby = Lobby("ada", "cy")
    lobby.join("bob", key="K")
    lobby.ask("bob", Kick("ada"))
    lobby.ask("ada", Kick("ada"))
    lobby.ask("ada", Kick("bob"))
    assert lobby.names == ["ada", "cy"]
    for who in ({"name": "BOB"}, {"name": "rob", "key": "K"}, {"name": "bob", "watch": True}):
        with pytest.raises(Refusal, match="removed you"):
            lobby.join(**who)


def test_spectators_are_bounded():
    lobby = Lobby("ada")
    for n in range(MAX_SPECTATORS):
        lobby.join(f"eye{n}", watch=True)
    with pytest.raises(Refusal, match="no room"):
        lobby.join("extra", watch=True)


@pytest.mark.parametrize("eager", [False, True])
def test_a_closing_room_ends_its_round_and_starts_no_other(eager):
    lobby = Lobby("ada", "bob").start()
    lobby.room.closing = True
    lobby.finish("ada")
    lobby.finish("bob")
    lobby.start() if eager else lobby.wait(RESULTS + HEARTBEAT)
    assert (lobby.phase, lobby.saved) == (Phase.WAITING, [["ada"]])


def meddle(lobby, dice):
    player, other = dice.choices("abcde", k=2)
    settings = LobbySettings(
        dice.choice(lobby_modes()), View.ABOVE, "any", dice.choice(["off", "off", "easy"])
    )
    claims = [claim for seat in lobby.room.seats for claim in seat.claims]
    room, now = lobby.room, lobby.now
    seat = Seat(player, other, dice.choice([None, "K", "L"]), dice.random() < 0.2)
    seat.admin = bool(seat.fingerprint) and dice.random() < 0.2
    events = [
        (5, lambda: room.join(seat, room.code, None)),
        (1, lambda: room.join(Seat(player, other, None, False), "", dice.choice([*claims, "x"]))),
        (1, lambda: room.handle(player, ToggleHostOnly(), now)),
        (6, lambda: room.handle(player, ToggleReady(), now)),
        (
            3,
            lambda: room.handle(
                player, dice.choice([Leave(), Leave(dropped=True), EndRound()]), now
            ),
        ),
        (1, lambda: room.handle(player, dice.choice([Kick, Say])(other), now)),
        (1, lambda: room.handle(player, ChangeSettings(settings), now)),
        (3, lambda: room.handle(player, Act(dice.choice(list(Action))), now)),
        (1, lambda: lobby.silent.symmetric_difference_update(player)),
        (1, lambda: room.vouch([player])),
        (2, lambda: room.advance(now)),  # so that things happen while the owner's work is under way
        (1, lambda: room.wants_round and room.call_off("No map.", room.settings)),
        (4, lambda: lobby.tick() or lobby.wait(dice.choice([0.05, 0.5, 4, 9]))),
    ]
    with suppress(Refusal):
        dice.choices([event for _, event in events], [weight for weight, _ in events])[0]()


@pytest.mark.parametrize("seeds", [range(n, n + 30) for n in (0, 30)])
def test_nothing_makes_a_room_raise_or_stick(seeds):
    for seed in seeds:
        dice = random.Random(seed)
        lobby = Lobby(code=dice.choice(["", "SESAME"]), quick=seed % 2 == 0)
        for _ in range(dice.randrange(200)):
            before = lobby.state
            meddle(lobby, dice)
            board = lobby.state
            assert board == before or board.version > before.version, seed
            assert msgspec.json.decode(msgspec.json.encode(board), type=LobbyState) == board, seed
            players = [member.player for member in board.members]
            runners = [member.runner for member in board.members if member.runner is not None]
            assert len(set(players)) == len(players) and len(set(runners)) == len(runners), seed
            assert all(runner < len(board.entrants) for runner in runners), seed

        # Whatever came before: silence empties it, and then a newcomer gets a round.
        lobby.tick()
        lobby.silent = set("abcde")
        lobby.wait(HELD + 6 * HEARTBEAT)
        assert lobby.room.deserted and lobby.phase in (Phase.WAITING, Phase.RESULTS), seed
        lobby.join("newcomer", code=lobby.room.code)
        assert lobby.start().phase is Phase.PLAYING, seed
