"""All that a mode is, beside its rules: its figures, senses, bot, wording and maps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from mazehall.games import theme
from mazehall.games.bots.tactics import Tactics
from mazehall.games.engine.events import News
from mazehall.games.engine.moves import View
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.engine.rules import LEFT, Rules
from mazehall.games.engine.snapshot import Actor, Snapshot, Status
from mazehall.games.figure import Figure, Look
from mazehall.games.looks import PLAYER
from mazehall.games.modes.marks import marks_of
from mazehall.maps import generate
from mazehall.maps.geometry import Direction
from mazehall.maps.model import Map

FEW_PLAYERS = 4  # with more, a generated map grows
RETURNED = "returned"  # a kind of news: from a trap
FRESH_MS = 2000  # how long a player's own news stays in their status line

Dimensions = tuple[int, int]

_HEADLINES = {LEFT: "{seat} left the round.", RETURNED: "{seat} was trapped, and starts again."}


class Notice(NamedTuple):
    """A few words for a player."""

    text: str
    alarm: int = 0  # how urgent it is, from 0 to 3
    shout: str = ""  # for a banner that can't be missed; good news if there is no alarm


class Standing(NamedTuple):
    """A row of the standings."""

    place: int
    seat: int
    note: Notice


class OwnKey(NamedTuple):
    """A key for one of a mode's own actions."""

    action: int
    hint: str


class Mode:
    name: str
    rules: type[Rules]
    state_type: Any = None  # of `Snapshot.state`, so that another node can decode it
    tactics = Tactics
    in_lobbies = True
    takes_things = False  # whether it can be played on a map with things or floors
    last_call = 0  # the usual seconds left after the first finisher; 0 if nobody finishes
    shows_goals = True
    shows_runners = True
    keys: ClassVar[Mapping[str, OwnKey]] = {}
    brief = ""  # the aim, in a sentence
    legend = "A letter is another player."
    headlines: ClassVar[Mapping[str, str]] = {}  # by the kind of news; {seat} and {other} are names
    # Of a generated map, for a few players and for a full lobby.
    map_sizes: ClassVar[Mapping[View, tuple[Dimensions, Dimensions]]]

    def make_map(self, view: View, seed: int, players: int, *, things: bool = False) -> Map:
        """What a lobby plays when its host picks no map, sized for a minute or two."""
        make = generate.dungeon if view is View.ABOVE else generate.maze
        return make(*self.map_size(view, players), seed, things=things)

    def map_size(self, view: View, players: int) -> Dimensions:
        extra = max(0, players - FEW_PLAYERS)
        width, height = (
            least + (most - least) * extra // (MAX_SEATS - FEW_PLAYERS)
            for least, most in zip(*self.map_sizes[view], strict=True)
        )
        return width, height

    def figures(self, snapshot: Snapshot, names: Sequence[str]) -> Iterable[Figure]:
        runners = enumerate(zip(snapshot.actors, names, marks_of(tuple(names)), strict=True))
        return [
            Figure(
                self.look_of(snapshot, seat),
                actor.pose.cell,
                theme.ink_of(seat),
                name,
                seat,
                actor.floor,
                mark,
            )
            for seat, (actor, name, mark) in runners
            if self.shows_runners and not actor.done
        ]

    def look_of(self, snapshot: Snapshot, seat: int) -> Look:
        return PLAYER

    def senses(self, snapshot: Snapshot, seat: int) -> Any:
        """What a player can tell without seeing it. Their bot and their advice get the same."""
        return None

    def advice(self, snapshot: Snapshot, seat: int, facing: Direction | None) -> Notice:
        """The status line of someone who is playing, in at most 40 characters.

        `facing` is for wording hints, and is None from above.
        """
        return Notice("")

    def status_line(self, snapshot: Snapshot, seat: int, view: View) -> Notice:
        if snapshot.actors[seat].status is Status.LEFT:
            return Notice("You have left this round.")
        if snapshot.over:
            return Notice("You won!" if seat in snapshot.winners else "The round is over.")
        facing = snapshot.actors[seat].pose.facing if view is View.FIRST_PERSON else None
        advice = self.advice(snapshot, seat, facing)
        if just_happened(RETURNED, snapshot, seat):
            return advice._replace(text="That was a trap. You start again.")
        return advice

    def standings(self, snapshot: Snapshot) -> tuple[Standing, ...]:
        """The leader first."""
        return tuple(
            sorted(
                Standing(
                    actor.place,
                    seat,
                    Notice("left")
                    if actor.status is Status.LEFT
                    else self.standing(snapshot, seat),
                )
                for seat, actor in enumerate(snapshot.actors)
            )
        )

    def standing(self, snapshot: Snapshot, seat: int) -> Notice:
        """Beside a runner's name in the standings."""
        return Notice("")

    def facts(self, actor: Actor) -> dict[str, int]:
        """What a round's full results tell of a runner, beside their place, time and steps."""
        return {}

    def headline(self, news: News, names: Sequence[str]) -> str:
        """Empty for a kind of news that players aren't told of."""
        other = "" if news.other is None else names[news.other]
        sentence = self.headlines.get(news.kind) or _HEADLINES.get(news.kind, "")
        return sentence.format(seat=names[news.seat], other=other)

    def verdict(self, snapshot: Snapshot, names: Sequence[str], own_seat: int | None) -> str:
        winners = ["You" if seat == own_seat else names[seat] for seat in snapshot.winners]
        if len(winners) > 3:
            winners[3:] = [f"{len(winners) - 3} more"]
        return f"★ {' and '.join(winners)} won!" if winners else "Nobody won."


def just_happened(kind: str, snapshot: Snapshot, seat: int, ms: int = FRESH_MS) -> bool:
    since = snapshot.ms - ms
    return any(n.ms > since and n.seat == seat and n.kind == kind for n in snapshot.news)
