"""The view from above, which is also the automap."""
