"""How a round ended: the standings, the running score, and everyone's routes."""

from mazehall.games import theme
from mazehall.games.frame import Block, Layer, Size
from mazehall.games.routes.route_map import RouteMap
from mazehall.games.routes.route_words import described
from mazehall.games.views.overhead.window import full_size
from mazehall.games.words import counted
from mazehall.maps.geometry import Direction
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.viewpoint import Viewpoint
from mazehall.server.screens import widgets
from mazehall.server.screens.controls import Keymap
from mazehall.server.screens.lobby import scores, standings
from mazehall.server.screens.lobby.next_round import awaited
from mazehall.server.screens.widgets import Hints, Rect

TWO_COLUMNS = 68  # from this width, the tables stand beside the map
MIN_CHAT, MAX_CHAT = 3, 10  # rows
ALL_ROUTES = "Each route ends at its capital."


class RoundResults:
    """Part of the lobby's screen."""

    def __init__(self, membership: Membership, viewpoint: Viewpoint) -> None:
        self._membership = membership
        self._viewpoint = viewpoint
        self._situation = situation = viewpoint.situation
        self._routes = membership.state.routes
        self._order = [one.seat for one in viewpoint.mode.standings(situation.snapshot)]
        self._map = RouteMap(situation, self._routes, viewpoint.runner or 0)

    def next_route(self) -> None:
        """Everyone's, then each runner's from the winner down."""
        turns = [None, *self._order, None]
        self._map.choose(turns[turns.index(self._map.only) + 1])

    def next_floor(self) -> None:
        self._map.next_floor()

    def scroll(self, side: Direction) -> None:
        self._map.scroll(side)

    def show(self, size: Size) -> tuple[list[Layer], Rect]:
        """The layers, and the space that is left for chat."""
        map = full_size(self._viewpoint.sight)
        tables = max(26, min(size.columns - map.columns - 1, 34))
        columns = min(size.columns, max(map.columns, 50) + tables + 3)
        x = (size.columns - columns) // 2
        y = 1 + max(0, size.rows - max(map.rows, 2 * len(self._order) + 4) - 16) // 3
        won = self._situation.snapshot.winners
        verdict = widgets.prose(self._verdict(), columns - 2, theme.GOOD if won else theme.BAD)
        area = Rect(x, y + verdict.height, columns, size.rows - 1 - y - verdict.height)
        if size.columns < TWO_COLUMNS:
            layers, rest = self._stacked(area)
        else:
            layers, rest = self._side_by_side(area, tables, map.rows)
        words = self._words(rest.columns)
        layers += [(x + 1, y, verdict), (rest.x, rest.y, words)]
        rows = min(rest.rows - words.height, MAX_CHAT)
        return layers, rest._replace(y=rest.y + words.height, rows=rows)

    def text(self) -> list[str]:
        state, situation = self._membership.state, self._situation
        table = standings.lines(self._viewpoint.mode, situation, state.entrants)
        ways = [described(situation, seat, self._routes[seat]) for seat in self._order]
        return [
            "\n".join([self._verdict(), *table]),
            "\n".join(["Routes:", *ways]),
            scores.sentence(state),
            state.outcome,
            awaited(self._membership, "Enter", spoken=True),
        ]

    def hints(self, keymap: Keymap, *, drawn: bool) -> Hints:
        membership, found = self._membership, []
        if not membership.me.spectator:
            found.append(("Enter", "not ready" if membership.me.ready else "rematch"))
        if drawn:
            found += [("n", "route"), ("↑↓←→", "scroll")][: 1 + self._map.scrolls]
            found += [("f", "floor")] if self._situation.map.further else []
        found.append(("t", "talk"))
        if membership.hosting:
            found.append(("w", "change the game"))
        return (*found, (keymap.hotkey("h"), "chat"), ("?", "help"), ("q", "leave"))

    def _verdict(self) -> str:
        viewpoint, situation = self._viewpoint, self._situation
        return viewpoint.mode.verdict(situation.snapshot, situation.names, viewpoint.runner)

    def _words(self, columns: int) -> Block:
        return widgets.block(
            *widgets.paragraph(self._membership.state.outcome, columns, theme.FAINT),
            *widgets.paragraph(awaited(self._membership, "Enter"), columns, theme.ACCENT),
        )

    def _stacked(self, area: Rect) -> tuple[list[Layer], Rect]:
        """The tables and the map, and the space that is left for words and chat."""
        x, y, columns, rows = area
        room = rows - self._words(columns - 2).height - (MIN_CHAT if rows > 20 else 1)
        top, left = min(room // 3, len(self._order)), columns * 3 // 5
        map = self._map.draw(Size(columns - 1, max(room - top - 1, 3)))
        used = top + map.height + 1
        return [
            self._standings(Rect(x, y, left, top)),
            scores.layer(Rect(x + left + 1, y, columns - left - 2, top), self._membership),
            *self._captioned(map, x, y + top, columns),
        ], Rect(x + 1, y + used, columns - 2, rows - used)

    def _side_by_side(self, area: Rect, tables: int, map_rows: int) -> tuple[list[Layer], Rect]:
        """The same. Words and chat go underneath or, to show more of the map, under the tables."""
        x, y, columns, rows = area
        map = self._map.draw(Size(columns - tables - 1, rows - 1))
        if tall := map_rows + 3 + MIN_CHAT > rows:
            left = max(map.width + 1, len(ALL_ROUTES) + 2)
            rest = Rect(x + left + 1, y, columns - left - 1, rows)
        else:
            left, rest = columns - tables, Rect(x + 1, y, columns - 2, rows)
        room = rows - self._words(rest.columns).height - MIN_CHAT
        layers, used = self._boxed_tables(Rect(x + left, y, min(columns - left, 40), room))
        used = used if tall else max(used, map.height + 1)
        layers += self._captioned(map, x, y, left)
        return layers, rest._replace(y=y + used, rows=rows - used)

    def _captioned(self, map: Block, x: int, y: int, columns: int) -> list[Layer]:
        floors = len(self._situation.map.floors)
        floor = f"Floor {self._map.floor} of {floors}. " if floors > 1 else ""
        label = widgets.label(f"{floor}f shows the next." if floor else ALL_ROUTES, theme.FAINT)
        if (only := self._map.only) is not None:
            steps = counted(self._situation.snapshot.actors[only].steps, "step")
            label = widgets.label(f"{floor}{self._situation.names[only]}: {steps}", theme.STRONG)
        return [
            (x + (columns - map.width) // 2, y, map),
            (x + (columns - label.width) // 2, y + map.height, label),
        ]

    def _boxed_tables(self, area: Rect) -> tuple[list[Layer], int]:
        x, y, columns, rows = area
        state, inside = self._membership.state, columns - 2
        upper = max(1, min(len(self._order), (rows - 3) // 2))
        lower = max(1, min(len(state.scores), rows - 4 - upper))
        return [
            (x, y, widgets.boxes(upper + 2, (("results", inside),))),
            self._standings(Rect(x + 1, y + 1, inside, upper)),
            (x, y + upper + 2, widgets.boxes(lower + 2, ((scores.title(state), inside),))),
            scores.layer(Rect(x + 1, y + upper + 3, inside, lower), self._membership),
        ], upper + lower + 4

    def _standings(self, area: Rect) -> Layer:
        viewpoint, field = self._viewpoint, self._membership.state.entrants
        focus = viewpoint.runner if self._map.only is None else self._map.only
        return standings.layer(area, viewpoint.mode, self._situation, field, focus)
