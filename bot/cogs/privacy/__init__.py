"""Erasing data: `/esquecer`."""
