"""A stored run or round, and how it looks at any moment."""

from typing import NamedTuple

from mazehall.games.frame import Frame, Size
from mazehall.games.playback import Playback
from mazehall.games.words import stopwatch
from mazehall.maps.model import Map
from mazehall.server.lobby.state import entrants_of
from mazehall.server.screens import onlooker, widgets
from mazehall.server.screens.lobby import standings
from mazehall.server.screens.viewport import Viewport
from mazehall.server.store.runs import StoredRun


class Recorded(NamedTuple):
    map: Map
    run: StoredRun
    length_ms: int

    @property
    def title(self) -> str:
        run = self.run
        return f"replay {run.id} · {run.mode or run.entrants[0].name} · {run.map_name}"

    def playback(self) -> Playback:
        names = [entrant.name for entrant in self.run.entrants]
        return Playback(self.map, self.run.recording, names)

    def status(self, playback: Playback) -> str:
        snapshot, names = playback.situation.snapshot, playback.situation.names
        if self.run.mode:
            news = [playback.mode.headline(news, names) for news in snapshot.news[-1:]]
            return " ".join([f"Following {names[playback.spectator.seat]}.", *news])
        if snapshot.over:
            return f"★ {self.run.steps} steps, par {self.map.par}, in {stopwatch(self.run.ms)}."
        return f"Steps {snapshot.actors[0].steps}, par {self.map.par}."

    def frame(self, size: Size, playback: Playback, viewport: Viewport, corner: str) -> Frame:
        spectator, panel = (
            playback.spectator,
            standings.panel(len(self.run.entrants)) if self.run.mode else None,
        )
        layout, layers = onlooker.show(
            size, viewport, spectator.sight, self.status(playback), panel
        )
        if panel and (side := layout.side):
            field, seat = entrants_of(self.run.entrants), spectator.seat
            layers.append(standings.layer(side, playback.mode, playback.situation, field, seat))
        return widgets.header(size.columns, self.title, corner), *layers
