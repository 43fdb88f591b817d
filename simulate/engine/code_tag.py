"""Telling whether stored private state was made by the code that is running now."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from wuglet.corpora.disk.cache import digest


def code_tag(packages: Iterable[str], parts: Iterable[Any]) -> str:
    """A digest of these packages of Wuglet, and of the modules that define a user's parts.

    A part is a class or a function.
    """
    paths = sorted(
        os.path.join(folder, name)
        for package in packages
        for folder, _, names in os.walk(import_module(f"wuglet.{package}").__path__[0])
        for name in names
        if name.endswith(".py")
    )
    modules = {one.__module__ for part in parts for one in getattr(part, "__mro__", [part])}
    outside = [name for name in sorted(modules) if name.partition(".")[0] != "wuglet"]
    files = (getattr(sys.modules.get(name), "__file__", None) for name in outside)
    paths += [file for file in files if file and os.path.isfile(file)]
    return digest(np.__version__, *(Path(path).read_bytes() for path in paths))
