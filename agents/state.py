"""Saving and restoring objects as trees of JSON values and arrays."""

from typing import Any, ClassVar

import numpy as np


class Stateful:
    """An object whose `saved` attributes hold all that it has learned.

    Each is a JSON value, a numpy array, a list or dict of those, or another `Stateful`.
    """

    saved: ClassVar[tuple[str, ...]] = ()

    def state(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.saved}
        return {k: v.state() if isinstance(v, Stateful) else v for k, v in values.items()}

    def restore(self, state: dict[str, Any]) -> None:
        for name in self.saved:
            if isinstance(part := getattr(self, name), Stateful):
                part.restore(state[name])
            else:
                setattr(self, name, state[name])


def array_bytes(tree: Any) -> int:
    """The bytes in all the arrays of a state."""
    if isinstance(tree, np.ndarray):
        return tree.nbytes
    if isinstance(tree, dict):
        return sum(map(array_bytes, tree.values()))
    if isinstance(tree, list) and tree and isinstance(tree[0], np.ndarray | dict):
        return sum(map(array_bytes, tree))
    return 0
