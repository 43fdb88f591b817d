"""The memory that a learner holds, measured without asking it."""

import gc
import sys
from types import FunctionType, ModuleType

import numpy as np


def deep_size(held, but=()):
    """The bytes of all that `held` reaches, but for code and for what the objects in `but` reach.

    A view costs the whole array behind it, once. Pympler would count it again for each view.
    """
    seen = set()

    def walk(waiting):
        total = 0
        while waiting:
            one = waiting.pop()
            if id(one) not in seen and not isinstance(one, type | ModuleType | FunctionType):
                seen.add(id(one))
                total += sys.getsizeof(one)
                waiting += [one.base] if isinstance(one, np.ndarray) else gc.get_referents(one)
                # The collector does not list a dict's keys if they are all text.
                waiting += one if isinstance(one, dict) else ()
        return total

    walk(list(but))
    return walk([held])
