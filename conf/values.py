"""Reading the settings that may come in more than one shape."""

from types import SimpleNamespace
from typing import Any


def with_attributes(settings: Any) -> Any:
    """A plug-in's settings come as a dict, and are read like the built-in ones."""
    return SimpleNamespace(**settings) if isinstance(settings, dict) else settings


def as_list(value: Any) -> list[str]:
    """One value, several or none, as a list of texts."""
    return [
        str(item) for item in (value if isinstance(value, list) else [value]) if item is not None
    ]
