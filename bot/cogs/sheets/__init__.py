"""Players' characters between fights: `/ficha` and `/descansar`."""
