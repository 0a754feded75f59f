"""The same as `markos train`."""

import sys

from markos.cli.main import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
