"""What an operator sees: settings, logs, health and metrics."""
