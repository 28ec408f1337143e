"""`mazehall` under cProfile, which runs from each SIGUSR1 to the next SIGUSR2.

The first argument is the file for the profile. Workers are not profiled.
"""

import cProfile
import signal
import sys

from mazehall.server.cli import main

if __name__ == "__main__":
    file, profile = sys.argv.pop(1), cProfile.Profile()
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, lambda *_: profile.disable())
    try:
        main()
    finally:
        profile.dump_stats(file)
