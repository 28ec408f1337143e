"""Whom an admin means by a name, and who else is at an address: here now, or in the last day."""

import time
from contextlib import suppress
from ipaddress import ip_network
from typing import NamedTuple

from sqlalchemy import Connection

from mazehall.server.runtime.addresses import address_group
from mazehall.server.runtime.errors import BusDown, Refusal
from mazehall.server.services.player import Presence
from mazehall.server.services.roster import Roster
from mazehall.server.services.visitors import RecentVisitors
from mazehall.server.store import Store, players, visitors
from mazehall.server.store.entrants import Entrant
from mazehall.server.store.visitors import Visit


class Person(NamedTuple):
    keys: list[str]  # all of their player's; none for a guest without a key
    entrants: list[Entrant]  # whom their results are under
    address: str | None = None  # as limits count it
    connection: str | None = None  # while they are here


class Neighbour(NamedTuple):
    name: str
    guest: bool
    established: bool  # whether they came with a key that has a result


class People:
    def __init__(self, store: Store, roster: Roster, recent: RecentVisitors) -> None:
        self._store = store
        self._roster = roster
        self._recent = recent

    async def called(self, name: str) -> Person:
        """The player who owns a name, or else whoever used it last."""
        await self._recent.flush()
        here = None
        with suppress(BusDown):
            here = await self._roster.find(name)
        if not (person := await self._store.read(_called, name, here)):
            raise Refusal(f"Nobody called {name[:16]} is here, or has been in the last day.")
        return person

    async def with_key(self, key: str) -> Person:
        return await self._store.read(_with_key, key)

    async def address_of(self, name: str) -> str:
        if not (address := (await self.called(name)).address):
            raise Refusal(f"{name} has not been here in the last day, so no address is known.")
        return address

    async def at(self, network: str, *, except_keys: list[str]) -> list[Neighbour]:
        """Those who are here first."""
        await self._recent.flush()
        here = []
        with suppress(BusDown):
            here = await self._roster.everyone()
        return await self._store.read(_at, network, here, except_keys)


def _visit(one: Presence) -> Visit:
    return Visit(one.name, one.guest, one.fingerprint, address_group(one.address), 0)


def _called(connection: Connection, name: str, here: Presence | None) -> Person | None:
    visit = _visit(here) if here else visitors.last_called(connection, name, time.time())
    if player := players.named(connection, name):
        person = _with_key(connection, player.main_key)
        if not visit or visit.fingerprint not in person.keys:
            return person
    elif visit:
        person = _with_key(connection, visit.fingerprint) if visit.fingerprint else Person([], [])
        if visit.guest:
            person.entrants.append(Entrant(name, None))
    else:
        return None
    return person._replace(address=visit.address, connection=here.id if here else None)


def _with_key(connection: Connection, key: str) -> Person:
    if player := players.get(connection, key):
        return Person(players.keys_of(connection, player.name), [Entrant(player.name, player.id)])
    return Person([key], [])


def _at(
    connection: Connection, network: str, here: list[Presence], except_keys: list[str]
) -> list[Neighbour]:
    covered, now = ip_network(network), time.time()

    def is_covered(address: str) -> bool:
        return bool(address) and covered.overlaps(ip_network(address))

    visits = [_visit(one) for one in here if is_covered(one.address) and not one.admin]
    addresses = list(filter(is_covered, visitors.addresses(connection, now)))
    found: dict[str, Neighbour] = {}
    for name, guest, key, *_ in visits + visitors.at(connection, addresses, now):
        if key not in except_keys and name.casefold() not in found:
            player = players.get(connection, key) if key else None
            established = player is not None and player.first_result is not None
            found[name.casefold()] = Neighbour(name, guest, established)
    return list(found.values())
