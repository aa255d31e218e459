"""Fights: initiative, Actions, the GM's commands and the panel."""
