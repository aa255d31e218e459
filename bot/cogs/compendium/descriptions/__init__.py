"""The words that describe each kind of entry, and the warnings about one."""
