"""A resumed run has the settings of the run that it continues, but for those given anew."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wuglet.agents.settings import SCHEMAS
from wuglet.analysis.runs.run import INCIDENTAL, SUMMARY_FILE
from wuglet.simulate.output.checkpoint import load_checkpoint

Tree = dict[str, Any]


def _saved(folder: Path) -> Tree:
    return load_checkpoint(folder)["settings"]


def saved_groups(folder: Path) -> dict[str, str]:
    """The run's choice for each group, where it is one of Wuglet's own."""
    saved = _saved(folder)
    return {
        group: name
        for group, kinds in SCHEMAS.items()
        for name, kind in kinds.items()
        if kind._target_ == saved[group]["_target_"]
    }


def inherit(folder: Path, composed: Tree, defaults: Tree, given: Sequence[str]) -> Tree:
    """A key is given anew if an override names it, or a group or an experiment changed it."""
    named = {word.lstrip("+~").partition("=")[0] for word in given} | set(INCIDENTAL)
    if (folder / SUMMARY_FILE).exists():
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

    return merge("", _saved(folder), composed, defaults)
