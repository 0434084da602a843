"""The script that a PyInstaller build starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A worker process is this same program, and must turn off here, before the command line.
    multiprocessing.freeze_support()

    from roundkeeper.cli import main

    sys.exit(main())
