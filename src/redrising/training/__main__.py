import sys

from redrising.hosts.lab.training.command import main

if __name__ == "__main__":
    sys.exit(main())
