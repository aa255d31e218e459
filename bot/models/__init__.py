"""A campaign's entries, and the records that storage loads."""
