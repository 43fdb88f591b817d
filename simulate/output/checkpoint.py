"""Checkpoints: all of a simulation's state, without pickle. docs/files.md gives the format."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from wuglet.analysis.runs import FORMAT_VERSION, INCIDENTAL, check_version, flatten
from wuglet.conf.schema import PATH_KEYS, RunSettings
from wuglet.corpora.errors import InputError
from wuglet.corpora.storage import DAMAGE, load_tree, save_tree

FILE_NAME = "checkpoint.npz"
#: What may differ between a run and its continuation.
_FREE = ("stop_age", *INCIDENTAL)


def save_checkpoint(
    folder: Path, settings: RunSettings, identity: dict[str, Any], state: Any
) -> None:
    """`identity` holds digests of the inputs."""
    tree = {"format_version": FORMAT_VERSION, "settings": asdict(settings), "identity": identity}
    save_tree(folder / FILE_NAME, tree | {"state": state})


def load_checkpoint(folder: Path) -> dict[str, Any]:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder}: it has no {FILE_NAME}. Name the folder of an earlier run.")
    try:
        tree: dict[str, Any] = load_tree(path)
        version = tree["format_version"]
    except DAMAGE:
        raise InputError(
            f"{path}: it is damaged, or not a checkpoint. Run again from the start."
        ) from None
    check_version(path, version)
    return tree


def check_same_run(
    checkpoint: dict[str, Any], settings: RunSettings, identity: dict[str, Any]
) -> None:
    """Refuse, by name, whatever would make the continuation a different run."""
    old, new = dict(flatten(checkpoint["settings"])), dict(flatten(asdict(settings)))
    fix = "Give the same settings, or only resume=, to continue it."
    for key in sorted(old.keys() | new.keys(), key=lambda key: ("_target_" not in key, key)):
        # Files may move, so they are compared by content.
        if (
            key not in (*_FREE, *PATH_KEYS)
            and not key.startswith("analysis.")
            and old.get(key) != new.get(key)
        ):
            name = key.removesuffix("._target_")
            raise InputError(
                f"resume: {name} was {old.get(key)} in that run and is {new.get(key)} now. {fix}"
            )
    for name, content in identity.items():
        if checkpoint["identity"][name] != content:
            raise InputError(f"resume: the {name} is not the one of that run. {fix}")
