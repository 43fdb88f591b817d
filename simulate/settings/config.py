"""Composing a run's config, and refusing a wrong one before any work starts."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from types import SimpleNamespace
from typing import Any

from hydra import compose, initialize_config_module
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from wuglet.agents.settings import (
    SCHEMAS,
    ChildSettings,
    NoMeaningSettings,
    PretrainedSettings,
    TenenbaumSettings,
)
from wuglet.conf.schema import RunSettings, register
from wuglet.corpora.ages import parse_age
from wuglet.corpora.errors import InputError

CONFIG_MODULE = "wuglet.conf"
CONFIG_ERRORS = (HydraException, OmegaConfBaseException)
#: Keys that hold one path or a list of them.
PATH_KEYS = (
    *("corpus.path", "corpus.background", "corpus.lexicon", "embedding.path"),
    *("embedding.corpus", "probes.path", "analysis.gold"),
)
_QUOTING = "Text with a semicolon, bracket or accent needs inner quotes: \"key=['2;6']\"."
# No child hears anything at 2.10 months, but YAML reads 2;10 typed with a point as 2.1.
_LEAST_FRACTIONAL_AGE = 8

register()


@contextmanager
def _own_hydra() -> Iterator[None]:
    """Compose from Wuglet's configs even inside the caller's own Hydra application."""
    shared = GlobalHydra.instance()
    callers, shared.hydra = shared.hydra, None
    try:
        with initialize_config_module(CONFIG_MODULE, version_base="1.3"):
            yield
    finally:
        GlobalHydra.instance().hydra = callers


def compose_config(overrides: Sequence[str]) -> DictConfig:
    try:
        with _own_hydra():
            return compose("config", list(overrides))
    except CONFIG_ERRORS as error:
        raise InputError(describe(error)) from None


def describe(error: Exception) -> str:
    """Hydra's complaint in a line or two, with the fix."""
    text = str(error).strip()
    cause = error.__cause__ if isinstance(error.__cause__, OmegaConfBaseException) else None
    if unknown := re.match(r"Could not override '([^']+)'\.\s+To append", text):
        return _no_such_key(unknown[1])
    if options := re.search(
        r"Could not find '(.+)'\s+Available options in '(.+)':\n((?:\t.*\n)+)", text
    ):
        names = [name for name in options[3].split() if not name.endswith("_schema")]
        return f"there is no {options[1].replace('/', '=', 1)}. Choose from: {', '.join(names)}."
    lines = text.splitlines() or [type(error).__name__]
    if "OverrideParse" in type(error).__name__:
        return f"cannot read '{getattr(error, 'override', '')}' as key=value. {_QUOTING}"
    if cause:
        return f"{lines[0]}: {str(cause).splitlines()[0]}"
    key = getattr(error, "full_key", None)
    return f"{key}: {lines[0]}" if key else " ".join(lines[:3])


def _no_such_key(key: str) -> str:
    group, _, name = key.partition(".")
    kinds = SCHEMAS.get(group, {})
    if owners := [option for option, kind in kinds.items() if name in _names(kind)]:
        return f"'{key}' is a setting only of {' and '.join(f'{group}={one}' for one in owners)}."
    sections: list[tuple[str, Any]] = [("", RunSettings)]
    sections += [(f"{f.name}.", f.type) for f in fields(RunSettings) if is_dataclass(f.type)]
    sections += [(f"{group}.", kind) for group in SCHEMAS for kind in SCHEMAS[group].values()]
    known = [at + name for at, kind in sections for name in _names(kind)]
    near = get_close_matches(key, [other for other in known if other != group], 1, cutoff=0.8)
    hint = f"Did you mean '{near[0]}'?" if near else "wuglet --help lists the settings."
    return f"there is no setting '{key}'. {hint}"


def _names(schema: Any) -> list[str]:
    return [one.name for one in fields(schema)]


def to_settings(config: DictConfig) -> RunSettings:
    """Typed and checked settings, with absolute paths and with ages in months."""
    try:
        _refuse_strays(config, "")
        settings = OmegaConf.to_object(config)
    except (*CONFIG_ERRORS, TypeError) as error:
        raise InputError(describe(error)) from None
    assert isinstance(settings, RunSettings)
    check_fields(settings, "")
    _check_meaning(settings)
    corpus = settings.corpus
    corpus.roles = as_list(corpus.roles)
    corpus.min_age = months(corpus.min_age, "corpus.min_age")
    corpus.max_age = months(corpus.max_age, "corpus.max_age")
    settings.stop_age = months(settings.stop_age, "stop_age")
    if hasattr(settings.learner, "ages"):
        settings.learner.ages = sorted(
            months(a, "learner.ages") or 0 for a in settings.learner.ages
        )
    for key in PATH_KEYS:
        section, name = key.split(".")
        if (given := getattr(getattr(settings, section), name, None)) is not None:
            if not all(paths := as_list(given)) or not paths:
                raise InputError(f"{key}: no path is given. Name a file or a folder.")
            paths = [os.path.abspath(os.path.expanduser(path)) for path in paths]
            setattr(
                getattr(settings, section), name, paths if isinstance(given, list) else paths[0]
            )
    return settings


def _refuse_strays(config: DictConfig, prefix: str) -> None:
    """Hydra's `+key=value` gets past the schema, and a key that nothing reads is a mistake."""
    schema = OmegaConf.get_type(config)
    if not is_dataclass(schema):
        return
    for key in map(str, config):
        if key not in _names(schema):
            raise InputError(_no_such_key(prefix + key))
        if isinstance(section := config[key], DictConfig):
            _refuse_strays(section, f"{prefix}{key}.")


def with_attributes(settings: Any) -> Any:
    """A plug-in's settings come as a dict, and are read like the built-in ones."""
    return SimpleNamespace(**settings) if isinstance(settings, dict) else settings


def as_list(value: Any) -> list[str]:
    return [
        str(item) for item in (value if isinstance(value, list) else [value]) if item is not None
    ]


def months(value: Any, key: str) -> float | None:
    if value is None:
        return None
    age = parse_age(str(value))
    if age is None:
        raise InputError(
            f"{key}: cannot read the age '{value}'. Give months, or years;months: '2;6'."
        )
    if ";" not in str(value) and age < _LEAST_FRACTIONAL_AGE and not age.is_integer():
        raise InputError(
            f"{key}: {value} could be years or months. Give years;months, as in '2;6'."
        )
    return age


def check_fields(settings: Any, prefix: str) -> None:
    """Check each value against the bounds or choices that its field declares."""
    for one in fields(settings):
        key, value = prefix + one.name, getattr(settings, one.name)
        if is_dataclass(value):
            check_fields(value, f"{key}.")
        elif value is not None and (bounds := one.metadata.get("bounds")):
            low, high = bounds
            if not low <= value <= high or value == float("inf"):
                limits = f"{low:,} or more" if high == float("inf") else f"from {low:,} to {high:,}"
                raise InputError(f"{key}: {value} is out of range. Give a number {limits}.")
        elif (choices := one.metadata.get("choices")) and (
            wrong := set(as_list(value)) - set(choices)
        ):
            raise InputError(
                f"{key}: '{min(wrong)}' is not known. Choose from: {', '.join(choices)}."
            )


def _check_meaning(settings: RunSettings) -> None:
    learner, embedding = settings.learner, settings.embedding
    if isinstance(embedding, PretrainedSettings) and not embedding.path:
        raise InputError("embedding=pretrained needs embedding.path, a GloVe or word2vec file.")
    if getattr(embedding, "max_tokens", None) and not embedding.corpus:
        raise InputError("embedding.max_tokens cuts embedding.corpus, so name that too.")
    threshold = getattr(learner, "threshold", None)
    if threshold is not None and isinstance(embedding, NoMeaningSettings):
        can_do_without = isinstance(learner, TenenbaumSettings | ChildSettings)
        fix = " or set learner.threshold=null" * can_do_without
        raise InputError(
            "embedding=none leaves learner.threshold nothing to test. Choose another "
            f"embedding{fix}."
        )
    if isinstance(learner, ChildSettings) and learner.level == "coarse" and threshold is None:
        raise InputError("learner.level=coarse applies a threshold, so set learner.threshold too.")
