"""The Descent: the run, its end, and the way in from home."""
