"""What outlives a process: maps, players, runs and bans, on SQLite or PostgreSQL.

A query is a function that takes a connection first, as in `await store.read(admins.listing)`.
Times are Unix seconds, passed in as `now`. Only visibility.py reads a clock.
"""

from mazehall.server.store.store import Store

__all__ = ["Store"]
