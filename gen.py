"""The same as `markos gen`."""

import sys

from markos.cli.main import main

if __name__ == "__main__":
    main(["gen", *sys.argv[1:]])
