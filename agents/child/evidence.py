"""The tables that say why the learner accepted or refused each pair and each transform."""

from typing import TYPE_CHECKING

import numpy as np

from wuglet.agents.child.joining import measures
from wuglet.agents.grouping import find, logistic, pair_keys
from wuglet.agents.interface import WHOLE, Columns
from wuglet.corpora.arrays import Array

if TYPE_CHECKING:
    from wuglet.agents.child.learner import ChildLearner


def pair_evidence(learner: "ChildLearner") -> Columns:
    """Each word's best proposal when it was last in mind, with each cue's part in the log odds."""
    words, counts, paradigms = learner.words, learner.lexicon.counts, learner.paradigms()
    own = np.flatnonzero(
        (words.rival != np.arange(len(words.rival))) & (counts > 0) & (counts[words.rival] > 0)
    )
    rival, log_odds = words.rival[own], words.log_odds[own].astype(float)
    lengths = learner.lexicon.lengths
    base, derived = np.where(lengths[rival] <= lengths[own], (rival, own), (own, rival))
    verdict = np.select(
        [
            paradigms.lexeme[own] == paradigms.lexeme[rival],
            words.family[own] == words.family[rival],
            log_odds <= learner.settings.least_log_odds,
        ],
        ["accepted", "accepted: as a derivation", "refused: confidence too low"],
        "refused: a word has a better analysis",
    )
    transforms, links = [*learner.transforms(), None], learner.links()
    keys = _unordered(links.base, links.derived)
    order = np.argsort(keys)
    link = np.r_[order, -1][find(keys[order], _unordered(base, derived))]
    base, derived = (
        np.where(link >= 0, np.r_[a, 0][link], b)
        for a, b in zip(links, (base, derived), strict=False)
    )
    parts = words.parts[own].astype(float)
    return {
        "base": base,
        "derived": derived,
        "transform": [transforms[place] for place in np.r_[links.transform, WHOLE][link].tolist()],
        "verdict": verdict.tolist(),
        "confidence": logistic(log_odds),
        "similarity": learner.meaning.similarity(base, derived),
        "baseline": np.round(log_odds - parts.sum(1), 2),
    } | dict(zip(measures(learner.settings), np.round(parts.T, 2), strict=False))


def _unordered(first: Array, second: Array) -> Array:
    return pair_keys(np.minimum(first, second), np.maximum(first, second))


def hypothesis_standing(learner: "ChildLearner") -> Columns:
    """The transforms held, then the hypotheses that were last weighed and refused."""
    linked = np.bincount(learner.ties.rule + 1, minlength=len(learner.rules) + 1)[1:].tolist()
    rows = [
        (transform, "held", n, *learner.adoptions[place][1:])
        for place, (transform, n) in enumerate(zip(learner.transforms(), linked, strict=True))
    ]
    for rule, saves, costs in learner.refused:
        why = (
            "it saves less than it costs" if saves <= costs else "too few sure pairs are left to it"
        )
        rows.append((learner.transform_of(rule), f"refused: {why}", 0, saves, costs))
    names = ("transform", "verdict", "linked", "nats_saved", "nats_cost")
    return {name: [row[n] for row in rows] for n, name in enumerate(names)}
