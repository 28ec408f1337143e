"""The ways to play. Each is whole in one module or folder, and has one line in `table.py`."""
