"""One connection's visit: its keys, its screens and its output, whatever the transport."""
