"""A cache keyed by content, which parallel runs can share."""

import hashlib
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from wuglet.corpora.storage import DAMAGE, load_tree, save_tree

#: Raise this whenever the same input would be cached differently.
CACHE_VERSION = 2

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("WUGLET_CACHE_DIR") or user_cache_path("wuglet")).expanduser()


def digest(*parts: object) -> str:
    """A SHA-256 of bytes and of values whose repr is stable."""
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(part if isinstance(part, bytes) else repr(part).encode())
    return hashed.hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cached(kind: str, key: str, build: Callable[[], Any]) -> Any:
    """Load the entry, or build and store it if it is missing or damaged."""
    path = cache_folder() / f"{kind}-{CACHE_VERSION}-{key[:32]}.npz"
    if path.exists():
        try:
            return load_tree(path)
        except DAMAGE:
            log.warning("Rebuilding the damaged cache entry %s.", path)
    tree = build()
    try:
        save_tree(path, tree)
    except OSError as error:
        log.warning("Not cached: %s: %s. WUGLET_CACHE_DIR moves the cache.", path, error.strerror)
    return tree
