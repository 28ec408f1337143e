"""Messages and leases between nodes. One node alone uses them too, in its own process."""
