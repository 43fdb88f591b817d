"""Atomic writes, and trees of arrays stored without pickle."""

import json
import os
import secrets
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

#: What reading a truncated, overwritten or foreign archive can raise.
DAMAGE = (OSError, ValueError, KeyError, TypeError, EOFError, RuntimeError, zipfile.BadZipFile)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which replaces `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.{path.name}")
    try:
        yield draft
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def save_tree(path: Path, tree: Any) -> None:
    """Store JSON values and numpy arrays as an .npz file whose `tree` member is the JSON."""
    arrays: dict[str, Any] = {}

    def set_aside(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"cannot store a {type(value).__name__}: use JSON values and arrays")
        name = f"array{len(arrays)}"
        arrays[name] = value
        return {"$array": name}

    text = json.dumps(tree, default=set_aside).encode()
    with atomic(path) as draft:
        np.savez(draft, allow_pickle=False, tree=np.frombuffer(text, np.uint8), **arrays)


def load_tree(path: Path) -> Any:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
        return json.loads(
            archive["tree"].tobytes(),
            object_hook=lambda node: archive[node["$array"]] if "$array" in node else node,
        )
