"""A server's campaigns: `/campanha`."""
