"""A folder for each feature, with its commands, buttons, autocomplete and text."""
