"""The maps on offer, and how they get there."""
