"""Tools for the docs. Run them from the repository, as `python -m docs.scripts.NAME`."""
