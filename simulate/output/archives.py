"""The two archives of a run folder, and reading one."""

from pathlib import Path
from typing import Any

from wuglet.analysis.runs.run import check_version
from wuglet.corpora.disk.storage import DAMAGE, load_tree
from wuglet.corpora.errors import InputError

MODEL_FILE = "model.npz"
CHECKPOINT_FILE = "checkpoint.npz"


def damaged(path: Path) -> InputError:
    return InputError(f"{path}: it is damaged, or not a {path.stem}. Run again from the start.")


def read_archive(path: Path) -> dict[str, Any]:
    try:
        tree: dict[str, Any] = load_tree(path)
        version = tree["format_version"]
    except DAMAGE:
        raise damaged(path) from None
    check_version(path, version)
    return tree
