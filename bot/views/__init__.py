"""State and events as text, embeds, buttons and pictures."""
