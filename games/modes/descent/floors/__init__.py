"""Makes the map of a run. Runs are stored with their maps, so all of this may change."""
