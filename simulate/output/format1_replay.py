"""The parts of a format 1 model that only running code can give."""

import logging
from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from wuglet.agents.meaning.pretrained import BorrowedMeaning, PretrainedMeaning
from wuglet.conf.schema import RunSettings
from wuglet.corpora.errors import InputError
from wuglet.corpora.speech import Speech
from wuglet.simulate.engine.building import blank_meaning, build_learner
from wuglet.simulate.output.model import Model
from wuglet.simulate.output.old_settings import for_today
from wuglet.simulate.settings.plan import from_saved

log = logging.getLogger(__name__)


def completed(model: Model, checkpoint: dict[str, Any], finished: bool) -> Model:
    state = checkpoint["state"]["learner"]
    if not (finished or state["consolidations"]):
        return _learned_now(model, _settings(checkpoint), _unreviewed(state, model))
    if checkpoint["settings"]["embedding"]["_target_"].startswith("wuglet."):
        return model
    # Only the user's own class knows what its state means.
    try:
        meaning = blank_meaning(_settings(checkpoint))
    except InputError as error:
        log.warning("The model has no vectors. %s", error)
        return model
    speech = _unreviewed(state, model)
    meaning.restore(state["meaning"])
    meaning.hear(speech.tokens, speech.lengths, model.forms)
    meaning.refresh(np.arange(len(model.forms)))
    return replace(model, vectors=meaning.export(len(model.forms)))


def _settings(checkpoint: dict[str, Any]) -> RunSettings:
    return from_saved(for_today(checkpoint["settings"], 1)[0]).settings


def _unreviewed(state: dict[str, Any], model: Model) -> Speech:
    tokens, lengths = (
        np.concatenate([np.zeros(0, np.int32), *state[name]])
        for name in ("recent_tokens", "recent_lengths")
    )
    return Speech(tokens, lengths, model.forms)


def _learned_now(model: Model, settings: RunSettings, speech: Speech) -> Model:
    """A learner that was stopped before it consolidated left all that it heard to learn from."""
    meaning = blank_meaning(settings)
    if any(getattr(settings.embedding, key, None) for key in ("path", "corpus")):
        source = PretrainedMeaning()
        source.table = model.dense_vectors
        meaning = BorrowedMeaning(source, model.words)
    learner = build_learner(settings, meaning)
    learner.hear(speech)
    with threadpool_limits(1):
        learner.consolidate(closing=True)
        return Model.of(learner, model.units, model.language, model.lexicon)
