"""The hall's news as home shows it: a few headed rows, or a few words."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Row, Size, width
from mazehall.games.words import counted
from mazehall.server.screens import widgets
from mazehall.server.services.news import MAX_LOBBIES, OpenLobby, RecentRecord, Summary

HEADING_COLUMNS = 9


def panel(summary: Summary, viewer: str, room: Size) -> Block:
    """As many rows as there is room for. `viewer` is a player's id."""
    return _panel(summary, viewer if summary.people else "", room)


def spoken(summary: Summary, viewer: str) -> list[str]:
    """A sentence for each part that has something to tell."""
    sentences = []
    if others := _others(summary, viewer):
        sentences.append(f"Also here: {_listed(others, 50)}.")
    elif summary.headcount > 1:
        sentences.append(f"{summary.headcount:,} players are here.")
    if summary.lobbies:
        sentences.append(f"Open lobbies: {_lobbies(summary.lobbies, 50)}.")
    for record in summary.records[:1]:
        sentences.append(f"Latest record: {_holder(record)}, {record.map_label}, {record.result}.")
    return sentences


@lru_cache(maxsize=256)
def _panel(summary: Summary, viewer: str, room: Size) -> Block:
    columns = room.columns - HEADING_COLUMNS
    parts = [("Here", _company(summary, viewer, columns))]
    if summary.lobbies:
        parts.append(("Lobbies", _lobbies(summary.lobbies, columns)))
    records = _records(summary.records[: max(0, room.rows - len(parts))], columns)
    parts += [("" if number else "Records", text) for number, text in enumerate(records)]
    rows: list[Row] = [
        (
            (heading.ljust(HEADING_COLUMNS), theme.WALL),
            (widgets.fitted(text, columns).rstrip(), PLAIN),
        )
        for heading, text in parts[: room.rows]
        if text
    ]
    return widgets.block(*rows)


def _others(summary: Summary, viewer: str) -> list[str]:
    return [name for id, name in summary.people if id != viewer]


def _company(summary: Summary, viewer: str, columns: int) -> str:
    if others := _others(summary, viewer):
        return _listed(others, columns)
    if summary.people:
        return "only you, so far"
    return counted(summary.headcount, "player") if summary.headcount else ""


def _lobbies(lobbies: tuple[OpenLobby, ...], columns: int) -> str:
    entries = [f"{one.name} ({one.mode}, {one.players})" for one in lobbies]
    return _listed(entries, columns, whole=len(lobbies) < MAX_LOBBIES)


def _listed(entries: list[str], columns: int, *, whole: bool = True) -> str:
    """As many as fit. If the list isn't `whole`, nobody knows how many more there are."""
    for shown in range(len(entries), 0, -1):
        text, rest = ", ".join(entries[:shown]), len(entries) - shown
        if not whole:
            text += " and more"
        elif rest:
            text += f" and {rest} more"
        if len(text) <= columns:
            break
    return text


def _holder(record: RecentRecord) -> str:
    """Anyone may be a guest under a free name, so the mark stays unless the name says it."""
    marked = record.guest and not record.name.startswith("guest")
    return f"{record.name} (guest)" if marked else record.name


def _records(records: tuple[RecentRecord, ...], columns: int) -> list[str]:
    """A table, which drops the ages if they don't fit."""
    table = [(r.result, _holder(r), r.map_label, r.age) for r in records]
    widths = [min(max(map(width, column)), 24) for column in zip(*table, strict=True)]
    if sum(widths) + 6 > columns:
        widths = widths[:-1]
    return ["  ".join(map(widgets.fitted, row, widths)).rstrip() for row in table]
