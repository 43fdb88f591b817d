"""A batch learner that was stopped before it learned. Its format 1 checkpoint has all it heard."""

from typing import Any

from threadpoolctl import threadpool_limits

from wuglet.agents.meaning.pretrained import BorrowedMeaning, PretrainedMeaning
from wuglet.corpora.speech import Speech
from wuglet.simulate.engine.building import blank_meaning, build_learner
from wuglet.simulate.output.model import Model
from wuglet.simulate.output.old_settings import for_today
from wuglet.simulate.settings.plan import from_saved


def learned_now(model: Model, checkpoint: dict[str, Any]) -> Model:
    """What today's learner makes of that speech. `model` has its words and any trained vectors."""
    settings = from_saved(for_today(checkpoint["settings"], 1)[0]).settings
    meaning = blank_meaning(settings)
    if any(getattr(settings.embedding, key, None) for key in ("path", "corpus")):
        source = PretrainedMeaning()
        source.table = model.dense_vectors
        meaning = BorrowedMeaning(source, model.words)
    learner, state = build_learner(settings, meaning), checkpoint["state"]["learner"]
    new_words = model.forms
    for tokens, lengths in zip(state["recent_tokens"], state["recent_lengths"], strict=True):
        learner.hear(Speech(tokens, lengths, new_words))
        new_words = ()
    with threadpool_limits(1):
        learner.consolidate(closing=True)
        return Model.of(learner, model.units, model.language, model.lexicon)
