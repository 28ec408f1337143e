"""The Descent on a server: beginning, keeping and ranking runs."""
