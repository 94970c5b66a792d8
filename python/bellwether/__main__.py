"""The `bellwether` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the command with the arguments of this process."""
    # Python's handler would only note a Ctrl-C, for an interpreter that is not running.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main([sys.executable, "-m", "bellwether"], sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
