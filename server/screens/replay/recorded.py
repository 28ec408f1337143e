"""A stored run or round, and how it looks at any moment."""

from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.contests.recording import RecordingError
from mazehall.games.contests.senses import headline
from mazehall.games.contests.state import Mode
from mazehall.games.frame import Frame, Size
from mazehall.games.moves import View
from mazehall.games.tape import RoundTape, RunTape, Tape
from mazehall.games.words import stopwatch
from mazehall.maps.model import Map
from mazehall.server.lobby.state import entrants_of
from mazehall.server.screens import widgets
from mazehall.server.screens.gallery import Gallery
from mazehall.server.screens.lobby import standings
from mazehall.server.screens.viewport import Viewport
from mazehall.server.store.runs import StoredRun


class Recorded(NamedTuple):
    map: Map
    run: StoredRun

    @property
    def title(self) -> str:
        run = self.run
        return f"replay {run.id} · {run.mode or run.entrants[0].name} · {run.map_name}"

    def tape(self) -> Tape:
        map, run = self
        if run.mode:
            return RoundTape(map, run.recording, [entrant.name for entrant in run.entrants])
        return RunTape(map, View(run.view), run.recording)

    def gallery(self) -> Gallery:
        view = View(self.run.view)
        eyes = view if self.run.mode else View.FIRST_PERSON
        above = view is View.ABOVE or bool(self.run.mode)
        return Gallery(self.map, eyes, above=above, goals=self.run.mode != Mode.TAG)

    def status(self, tape: Tape, seat: int) -> str:
        if company := tape.company:
            news = [headline(news, company.names) for news in company.snapshot.news[-1:]]
            return " ".join([f"Following {company.names[seat]}.", *news])
        if tape.next_ms is None:
            return f"★ {self.run.steps} steps, par {self.map.par}, in {stopwatch(self.run.ms)}."
        return f"Steps {tape.steps(seat)}, par {self.map.par}."

    def frame(
        self, size: Size, tape: Tape, gallery: Gallery, viewport: Viewport, corner: str
    ) -> Frame:
        seat, company = gallery.focus, tape.company
        sight = gallery.sight(tape.pose(seat), company)
        layout, layers = viewport.show(size, 2, sight, standings.PANEL if company else None)
        if company and layout.side and self.run.mode:
            field = entrants_of(self.run.entrants)
            layers.append(standings.layer(layout.side, Mode(self.run.mode), company, field, seat))
        status = widgets.label(self.status(tape, seat), theme.STRONG)
        title = widgets.header(size.columns, self.title, corner)
        return title, *layers, (layout.text.x, layout.text.y, status)


def length_ms(recorded: Recorded) -> int | None:
    """Replay it all, and say how long it is. None if it doesn't end as it did at the time."""
    try:
        tape = recorded.tape()
    except RecordingError:
        return None
    while tape.next_ms is not None:
        tape.step()
    return tape.ms if tape.checksum() == recorded.run.checksum else None
