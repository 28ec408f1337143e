"""Lobbies. One node owns each and ticks it; players send it letters and draw from its snapshots."""
