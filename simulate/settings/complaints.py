"""Hydra's and OmegaConf's errors, in a line that names the key and the fix."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from typing import Any

from hydra.errors import HydraException
from omegaconf.errors import OmegaConfBaseException

from wuglet.agents.settings import SCHEMAS
from wuglet.conf.schema import RunSettings
from wuglet.corpora.errors import InputError

_QUOTING = "Inside braces, text with a bracket or an accent needs quotes: \"key={name:'María'}\"."


@contextmanager
def config_errors_as_input_errors(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except (HydraException, OmegaConfBaseException) as error:
        raise InputError(prefix + _describe(error)) from None


def _describe(error: Exception) -> str:
    text = str(error).strip()
    cause = error.__cause__ if isinstance(error.__cause__, OmegaConfBaseException) else None
    if unknown := re.match(r"Could not override '([^']+)'\.\s+To append", text):
        return no_such_key(unknown[1])
    if options := re.search(
        r"Could not find '(.+)'\s+Available options in '(.+)':\n((?:\t.*\n)+)", text
    ):
        names = [name for name in options[3].split() if not name.endswith("_schema")]
        return f"there is no {options[1].replace('/', '=', 1)}. Choose from: {', '.join(names)}."
    lines = text.splitlines() or [type(error).__name__]
    if "OverrideParse" in type(error).__name__:
        word = getattr(error, "override", "")
        return f"cannot read '{word}' as key=value. " + (
            _QUOTING if "=" in word else "wuglet --help lists the commands and settings."
        )
    if cause:
        return f"{lines[0]}: {str(cause).splitlines()[0]}"
    key = getattr(error, "full_key", None)
    return f"{key}: {lines[0]}" if key else " ".join(lines[:3])


def no_such_key(key: str) -> str:
    group, _, name = key.partition(".")
    kinds = SCHEMAS.get(group, {})
    if owners := [option for option, kind in kinds.items() if name in field_names(kind)]:
        return f"'{key}' is a setting only of {' and '.join(f'{group}={one}' for one in owners)}."
    sections: list[tuple[str, Any]] = [("", RunSettings)]
    sections += [(f"{f.name}.", f.type) for f in fields(RunSettings) if is_dataclass(f.type)]
    sections += [(f"{group}.", kind) for group in SCHEMAS for kind in SCHEMAS[group].values()]
    known = [at + name for at, kind in sections for name in field_names(kind)]
    return f"there is no setting '{key}'. {hint(key, set(known) - {group})}"


def hint(wrong: str, known: Iterable[str]) -> str:
    near = get_close_matches(wrong, sorted(known), 1, cutoff=0.8)
    return f"Did you mean '{near[0]}'?" if near else "wuglet --help lists the settings."


def field_names(schema: Any) -> list[str]:
    return [one.name for one in fields(schema)]
