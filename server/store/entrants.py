"""Who was in each stored run."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from mazehall.server.store.tables import entrants
from mazehall.server.store.visibility import ENTRANT_SHOWN

NOBODY = "(someone)"  # in place of a name that is hidden or forgotten. No player can have it


class Entrant(NamedTuple):
    """Someone in a run, as it is stored."""

    name: str
    player_id: int | None  # None for a guest or a bot
    bot: bool = False
    won: bool = False

    @property
    def owner(self) -> str:
        """Who this is on a board: a player, a guest's name in any letter case, or "" for none."""
        if self.player_id is not None:
            return owner_of_player(self.player_id)
        return "" if self.bot or self.name == NOBODY else owner_of_guest(self.name)

    @property
    def columns(self) -> dict[str, object]:
        """Those that say whose a row is, in every table of results."""
        return {"owner": self.owner, "player_id": self.player_id, "name": self.name}


def owner_of_player(id: int) -> str:
    return f"player {id}"


def owner_of_guest(name: str) -> str:
    return f"guest {name.casefold()}"


def add(
    connection: Connection, run_id: int, people: Sequence[Entrant], addresses: Sequence[str]
) -> None:
    rows = [
        one._asdict()
        | {"run_id": run_id, "seat": seat, "owner": one.owner}
        | {"address": address if one.owner else None}
        for seat, (one, address) in enumerate(zip(people, addresses, strict=True))
    ]
    connection.execute(insert(entrants), rows)


def of_runs(connection: Connection, ids: Sequence[int]) -> dict[int, tuple[Entrant, ...]]:
    """In seat order, as the public may see them."""
    found: dict[int, tuple[Entrant, ...]] = defaultdict(tuple)
    rows = select(entrants.c.run_id, ENTRANT_SHOWN, *entrants.c[Entrant._fields])
    rows = rows.where(entrants.c.run_id.in_(ids)).order_by(entrants.c.seat)
    for run_id, shown, *facts in connection.execute(rows):
        one = Entrant(*facts)
        found[run_id] += (one if shown or one.bot else Entrant(NOBODY, None, won=one.won),)
    return found
