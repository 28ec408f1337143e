"""Pictures and words made from a `Sight`."""
