"""Speed and memory, measured on the real bot process over the Discord stand-in of the tests."""
