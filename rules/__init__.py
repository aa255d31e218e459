"""TinyD6 combat."""
