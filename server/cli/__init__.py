"""The `mazehall` command."""

import atexit
import gc
import os


def main() -> None:
    # NumPy would start a busy thread for each core, here and in every worker, to no gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # Python's last collections take a fifth of a short command
    # Worker processes import the module that started the program, and need none of the rest.
    from mazehall.server.cli.group import mazehall

    mazehall()
