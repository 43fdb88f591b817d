"""Making the learner and its source of meaning from the settings."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np
from hydra.utils import get_class

from wuglet.agents.interface import Learner
from wuglet.agents.meaning.base import Meaning
from wuglet.agents.meaning.pretrained import BorrowedMeaning, PretrainedMeaning
from wuglet.agents.settings import BatchSettings, PretrainedSettings, TrainedSettings
from wuglet.conf.schema import RunSettings
from wuglet.corpora.cache import cached, digest
from wuglet.corpora.errors import InputError
from wuglet.corpora.loading import load_corpus
from wuglet.corpora.readers.sources import existing_path
from wuglet.corpora.readers.vectors import read_vectors
from wuglet.corpora.selection import select
from wuglet.corpora.speech import Sounds
from wuglet.corpora.stream import Stream, build_stream
from wuglet.simulate.engine.inputs import Inputs
from wuglet.simulate.settings.config import as_list, with_attributes

Kind = TypeVar("Kind")


def target_class(settings: Any, kind: type[Kind], key: str) -> type[Kind]:
    target = getattr(with_attributes(settings), "_target_", None)
    try:
        found = get_class(str(target))
    except (ImportError, ValueError):
        raise InputError(
            f"{key}._target_: cannot import '{target}'. Check its name and PYTHONPATH."
        ) from None
    if not issubclass(found, kind):
        raise InputError(f"{key}._target_: {target} must be a subclass of wuglet.{kind.__name__}.")
    return found


def blank_meaning(settings: RunSettings) -> Meaning:
    kind = target_class(settings.embedding, Meaning, "embedding")
    return kind(with_attributes(settings.embedding), settings.seed)


def build_learner(settings: RunSettings, meaning: Meaning) -> Learner:
    kind = target_class(settings.learner, Learner, "learner")  # type: ignore[type-abstract]
    return kind(with_attributes(settings.learner), meaning, settings.seed)


def build_meaning(settings: RunSettings, inputs: Inputs) -> tuple[Meaning, str]:
    """The meaning and, if it comes from outside the input, a digest of its source."""
    embedding, learner, stream = settings.embedding, settings.learner, inputs.stream
    if isinstance(embedding, PretrainedSettings):
        path = existing_path(str(embedding.path), "embedding.path")
        found = read_vectors(path, inputs.selection.corpus.words + _background_words(inputs))
        source = PretrainedMeaning(embedding)
        source.table = found["table"]
        return BorrowedMeaning(source, found["words"]), digest(
            found["words"], source.table.tobytes()
        )
    if isinstance(embedding, TrainedSettings) and embedding.corpus:
        paths = as_list(embedding.corpus)
        other = build_stream(
            [select(load_corpus(paths, "embedding.corpus"), ", ".join(paths))], _silent
        )
        limit = min(embedding.max_tokens or np.inf, len(other.tokens))
        return _trained(
            settings, other, int(other.tokens_before.searchsorted(limit))
        ), other.fingerprint
    if (
        isinstance(embedding, TrainedSettings)
        and isinstance(learner, BatchSettings)
        and not (learner.ages or settings.stages)
    ):
        # It learns only once, from all that it heard, so sweeps can share the embedding.
        return _trained(settings, stream, inputs.stop), ""
    return blank_meaning(settings), ""


def _background_words(inputs: Inputs) -> list[str]:
    return inputs.background.corpus.words if inputs.background else []


def _silent(words: Sequence[str]) -> list[Sounds]:
    return [()] * len(words)


def _trained(settings: RunSettings, stream: Stream, stop: int) -> Meaning:
    speech = stream.speech(0, stop)
    meaning = blank_meaning(settings)

    def train() -> dict[str, Any]:
        meaning.hear(speech.tokens, speech.lengths, speech.new_words)
        meaning.refresh(np.arange(len(speech.new_words)))
        meaning.freeze()
        return meaning.state()

    words = [form.spelling for form in speech.new_words]
    options = asdict(settings.embedding) | {"corpus": None, "max_tokens": None}
    key = digest(options, settings.seed, words, speech.tokens.tobytes())
    meaning.restore(cached("embedding", key, train))
    return BorrowedMeaning(meaning, words)
