"""A Discord stand-in on 127.0.0.1 that a real bot process logs in to."""
