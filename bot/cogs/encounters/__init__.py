"""A GM's preparation: `/encontro`."""
