"""The revisions of the database, in order of number."""
