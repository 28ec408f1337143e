"""Play in a browser: one page over HTTP, and a terminal over its WebSocket."""
