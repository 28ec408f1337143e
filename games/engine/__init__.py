"""One game for every mode: a world, its actors, and a recording that replays it."""
