"""Reading the headers of uploaded pictures, and reducing and encoding pictures."""
