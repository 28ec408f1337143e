"""Where the runners of a round went, for its results."""
