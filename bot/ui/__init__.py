"""What the features' messages share: replies, buttons, pickers, markup and the game's words."""
