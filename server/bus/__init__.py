"""Messages and leases between nodes: `local.LocalBus` for one, `redis.RedisBus` for many."""

from mazehall.server.bus.base import Bus, BusDown, Message

__all__ = ["Bus", "BusDown", "Message"]
