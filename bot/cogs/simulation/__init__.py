"""How deadly a fight is: `/simular`."""
