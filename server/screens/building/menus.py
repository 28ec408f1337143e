"""The list of a player's drafts and published maps, and what can be done with each."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import Row
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.screens import widgets
from mazehall.server.screens.building import wording
from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.screens.prompt import Prompt
from mazehall.server.services import names
from mazehall.server.services.building.drafts import Drafts, Work
from mazehall.server.services.building.publishing import Publishing
from mazehall.server.services.player import Player

Change = Callable[[Player, str], Awaitable[str]]  # to the work of that name

ABOUT = "Build a maze, finish it yourself, and send it to your friends."


class _WorksMenu(Menu):
    """Reads the player's works afresh whenever it comes back into view."""

    def __init__(self, drafts: Drafts, publishing: Publishing, works: Sequence[Work]) -> None:
        self._drafts = drafts
        self._publishing = publishing
        self._works = works

    def uncovered(self) -> None:
        self.session.spawn(self._read())

    async def _read(self) -> None:
        with suppress(*EXPECTED):
            self._works = await self._drafts.works(self.session.player)
        self.session.refresh()


class BuildMenu(_WorksMenu):
    title = "build"

    def preface(self, columns: int) -> list[Row]:
        return widgets.paragraph(ABOUT, columns)

    def items(self) -> Sequence[Item]:
        return [Item("New map", self._ask_name), *map(self._item, self._works)]

    def _item(self, work: Work) -> Item:
        menu = partial(WorkMenu, self._drafts, self._publishing, self._works, work.name)
        words = filter(None, [wording.state(work), work.is_out and wording.audience(work)])
        return Item(work.name, lambda: self.session.open(menu()), "; ".join(map(str, words)))

    def _ask_name(self) -> None:
        def named(text: str) -> None:
            if text.strip():
                self.session.command(f"edit -- {names.for_map(text) or text.split()[0]}")

        self.session.ask(Prompt("A name for it: ", named))


class WorkMenu(_WorksMenu):
    def __init__(
        self, drafts: Drafts, publishing: Publishing, works: Sequence[Work], name: str
    ) -> None:
        super().__init__(drafts, publishing, works)
        self.title = name

    @property
    def _work(self) -> Work | None:
        return next((work for work in self._works if work.name == self.title), None)

    def preface(self, columns: int) -> list[Row]:
        if not (work := self._work):
            return widgets.paragraph("It is gone.", columns)
        rows = widgets.paragraph(f"{wording.state(work).capitalize()}.", columns, theme.STRONG)
        self.share = ""
        if (map := work.map) and map.shown:
            rows += widgets.paragraph(f"Version {map.version}: {wording.audience(work)}.", columns)
            ways = self._publishing.ways(self.session.player, map)
            self.share = ways[0]
            for line in ways:
                rows += widgets.paragraph(line, columns, theme.GOOD)
        return rows

    def items(self) -> Sequence[Item]:
        if not (work := self._work):
            return [Item("Back", self.back)]
        name, map = work.name, work.map
        items = [Item("Edit", f"edit {name}")]
        if work.draft:
            is_due = work.changed and not work.finished
            items.append(Item("Test", f"test {name}", "needed to publish" if is_due else ""))
        if work.changed:
            items.append(Item("Publish", partial(self._run, self._publishing.publish)))
        if map and map.shown:
            above = " --above" if map.view == View.ABOVE else ""
            items += [
                Item("Play", f"play {map.map_name}", "as others do"),
                Item("Board", f"scores {map.map_name}"),
                Item("Race friends", f"lobby --new --map {map.map_name}{above}", "in a new lobby"),
            ]
        if work.is_out:
            items.append(Item("Unpublish", partial(self._run, self._publishing.unpublish)))
        if work.draft:
            question = f"Delete the draft {name}, for good?"
            items += [
                Item("Show the text", f"draft {name} --print"),
                self._risky("Delete the draft", question, self._drafts.delete),
            ]
        if map:
            question = f"Delete {wording.lost_with(map)}?"
            delete = partial(self._publishing.unpublish, for_good=True)
            items.append(self._risky("Delete the map", question, delete))
        return items

    def _risky(self, label: str, question: str, change: Change) -> Item:
        return Item(label, lambda: self.session.open(Confirm(question, partial(self._run, change))))

    def _run(self, change: Change) -> None:
        async def run() -> str:
            words = await change(self.session.player, self.title)
            self.cursor = 0
            await self._read()
            return words

        self.session.perform(run)
