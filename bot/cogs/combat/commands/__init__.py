"""The commands and button handlers of a fight."""
