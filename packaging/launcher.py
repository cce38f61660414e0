"""The bundle's entry point."""

import sys
from multiprocessing import freeze_support

from tracker.phones.server import BUNDLE_OPTION

if __name__ == "__main__":
    # The forecast's workers and the phones' server are this same program, started again.
    freeze_support()
    if sys.argv[1:2] == [BUNDLE_OPTION]:
        from tracker.phones.server.serving import serve

        serve(*sys.argv[2:])
    else:
        from ui.cli import main

        sys.exit(main())
