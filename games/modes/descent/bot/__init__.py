"""Three players that know only a `DescentSight`, to show that care is what wins."""
