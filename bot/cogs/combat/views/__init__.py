"""A fight as messages and files."""
