"""A map as it is being built, which need not be playable yet. Nothing here does I/O."""
