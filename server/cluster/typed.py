"""Typed access to the bus, which itself carries plain JSON values."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct, convert, to_builtins

from mazehall.server.cluster.bus import Bus

T = TypeVar("T", bound=Struct)


class Topic(Generic[T]):
    def __init__(self, bus: Bus, name: str, kind: type[T]) -> None:
        self.name = name
        self._bus = bus
        self._kind = kind

    def publish(self, message: T) -> None:
        self._bus.publish(self.name, to_builtins(message))

    async def subscribe(self, handler: Callable[[T], None]) -> Callable[[], None]:
        return await self._bus.subscribe(self.name, lambda raw: handler(convert(raw, self._kind)))


class LeaseTable(Generic[T]):
    """One table of leases. `Bus` says what each method promises."""

    def __init__(self, bus: Bus, name: str, kind: type[T]) -> None:
        self._bus = bus
        self._name = name
        self._kind = kind

    async def claim(
        self, key: str, value: T, *, force: bool = False, offline: bool = False
    ) -> bool:
        raw = to_builtins(value)
        return await self._bus.claim(self._name, key, raw, force=force, offline=offline)

    async def update(self, key: str, value: T) -> bool:
        return await self._bus.update(self._name, key, to_builtins(value))

    async def release(self, key: str) -> None:
        await self._bus.release(self._name, key)

    async def get(self, key: str) -> T | None:
        raw = await self._bus.get(self._name, key)
        return None if raw is None else convert(raw, self._kind)

    async def all(self) -> list[T]:
        """In the order of their keys."""
        found = await self._bus.scan(self._name)
        return [convert(found[key], self._kind) for key in sorted(found)]

    async def sample(self, most: int) -> list[T]:
        return [convert(raw, self._kind) for raw in await self._bus.sample(self._name, most)]

    async def count(self) -> int:
        return await self._bus.count(self._name)

    def on_lost(self, callback: Callable[[str], None]) -> None:
        self._bus.on_lost(lambda table, key: callback(key) if table == self._name else None)
