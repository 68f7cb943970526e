import os
import sys

from redrising.hosts.lab.training.command import main

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # a run takes long, and should not slow anything else down
    sys.exit(main())
