"""The bundle's entry point."""

import sys
from multiprocessing import freeze_support

from ui.cli import main

if __name__ == "__main__":
    # The forecast's workers are this same program, started again.
    freeze_support()
    sys.exit(main())
