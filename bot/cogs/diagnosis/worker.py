"""The child process of a diagnosis. It loads the rules, as a simulation does, and echoes its input."""

import sys

import rules  # noqa: F401

if __name__ == "__main__":
    sys.stdout.buffer.write(sys.stdin.buffer.read())
