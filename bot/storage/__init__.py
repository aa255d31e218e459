"""Tables, queries and versioned documents."""
