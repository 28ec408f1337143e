"""Tag: one runner is It, and the least time as It wins."""
