"""Rolls that change nothing: `/teste` and `/rolar`."""
