"""How to play: `/ajuda`."""
