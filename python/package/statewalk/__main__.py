"""The `statewalk` command."""

import signal
import sys

from ._engine import run


def main() -> int:
    # Python's own handler would swallow Ctrl-C, and raise it only once the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run(["statewalk", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
