"""The `pivotpath` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command on this process's arguments, and give its exit status."""
    # Python's own handler only notes a Ctrl-C, which the command would never look for.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["pivotpath", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
