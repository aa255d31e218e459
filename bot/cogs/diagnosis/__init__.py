"""The bot's check of itself against Discord and its host: `/diagnostico`."""
