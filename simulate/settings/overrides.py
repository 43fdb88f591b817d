"""Putting what users type, or pass from Python, into Hydra's override grammar."""

import os
import re
from collections.abc import Iterator
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException


def as_hydra_wants(word: str, sweeping: bool) -> str:
    """Quote a plain value that Hydra could not read: `2;6`, `María`, `Brown (1).zip`."""
    # Most Hydra applications want a plus before an experiment, so users type one.
    word = re.sub(r"^\+(?=experiment=)", "", word)
    key, _, value = word.partition("=")
    if not re.fullmatch(r"\w[\w.]*", key) or not value or value[0] in "[{'\"":
        return word
    try:
        parsed = OverridesParser.create().parse_overrides([word])[0]
        if sweeping or not parsed.is_sweep_override() or not os.path.exists(value):
            return word
    except HydraException:
        pass
    return f"{key}={','.join(map(_literal, value.split(',') if sweeping else [value]))}"


def from_values(values: dict[str, Any]) -> Iterator[str]:
    """Overrides for Python values, which may be nested or have dotted keys."""
    for key, value in values.items():
        if key == "processes":
            yield from (f"+processes.{name}={_literal(options)}" for name, options in value.items())
        elif isinstance(value, dict):
            yield from from_values({f"{key}.{name}": inner for name, inner in value.items()})
        else:
            yield f"{key}={_literal(value)}"


def _literal(value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return QuotedString(os.fspath(value).replace("${", r"\${"), Quote.single).with_quotes()
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}:{_literal(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ",".join(map(_literal, value)) + "]"
    return "null" if value is None else str(value)
