"""The child process of a diagnosis. It loads what the real workers load, and echoes its input."""

import sys

import pyvips  # noqa: F401

import rules  # noqa: F401

if __name__ == "__main__":
    sys.stdout.buffer.write(sys.stdin.buffer.read())
