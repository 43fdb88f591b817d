"""A resumed run has the settings of the run that it continues, but for those given anew."""

from collections.abc import Sequence
from typing import Any

from wuglet.agents.settings import SCHEMAS
from wuglet.analysis.runs import INCIDENTAL

Tree = dict[str, Any]


def inherit(
    saved: Tree, composed: Tree, defaults: Tree, given: Sequence[str], finished: bool
) -> Tree:
    """A key is given anew if an override names it, or a group or an experiment changed it."""
    named = {word.lstrip("+~").partition("=")[0] for word in given} | set(INCIDENTAL)
    if finished:
        # Its stop_age has been reached, so there is only one reason to resume it.
        named.add("stop_age")

    def merge(key: str, old: Any, new: Any, default: Any) -> Any:
        if key in named:
            return new
        if not all(isinstance(one, dict) for one in (old, new, default)):
            return old if new == default else new
        if key in SCHEMAS and new.get("_target_") not in (old["_target_"], default["_target_"]):
            return new
        changed = {
            name: merge(f"{key}.{name}".lstrip("."), old.get(name), value, default.get(name))
            for name, value in new.items()
            if value != default.get(name) or name in old or f"{key}.{name}".lstrip(".") in named
        }
        return old | changed

    return merge("", saved, composed, defaults)
