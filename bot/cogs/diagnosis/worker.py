"""The child process of a diagnosis. It loads what the real workers load, and echoes its input."""

import sys

if __name__ == "__main__":
    # The bot imports this module for its name, and must not load libvips itself.
    import pyvips  # noqa: F401

    import rules  # noqa: F401

    sys.stdout.buffer.write(sys.stdin.buffer.read())
