"""What the fight's immutable parts share."""

from typing import Any, Self


class Value:
    def but(self, **changes: Any) -> Self:
        """A changed copy. The simulator makes millions, and `dataclasses.replace` is several times slower."""
        copy, values = object.__new__(type(self)), self.__dict__ | changes
        if len(values) > len(self.__dict__):
            raise TypeError(
                f"{type(self).__name__} has no {', '.join(changes.keys() - self.__dict__.keys())}"
            )
        object.__setattr__(copy, "__dict__", values)
        return copy
