"""The battle map: `/mapa`, and its picture."""
