"""The campaign's list of levels, and its ending."""
