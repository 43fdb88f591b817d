"""Why the online learner accepted or refused a pair or a transform."""

from copy import deepcopy
from typing import Any

import numpy as np

from wuglet.agents.child.learner import ChildLearner
from wuglet.agents.grouping import pair_keys
from wuglet.agents.interface import Transform
from wuglet.agents.splits import CUTS, Contrasts, oriented
from wuglet.corpora.arrays import Array, components

# A pair brought into play needs a few rounds before its rule's statistics settle.
_ROUNDS = 4


def pair_verdicts(learner: ChildLearner) -> list[str]:
    """What became of each candidate pair."""
    pairs, least = learner.pairs, learner.settings.min_confidence
    held = np.isin(pairs.code, learner.held_codes())
    family = components(pairs.base[pairs.linked], pairs.derived[pairs.linked], len(learner.forms))
    one_family = family[pairs.base] == family[pairs.derived]
    too_low = "confidence too low" if learner.settings.threshold is None else "too far in meaning"
    verdicts = np.select(
        [pairs.linked, pairs.confidence < least, ~held, one_family],
        [
            "accepted",
            f"refused: {too_low}",
            "refused: its transform is not held",
            "not needed: the words are already in one family",
        ],
        "refused: a word has a better link, and this one is too unsure or sounds the same",
    )
    return list(verdicts.tolist())


def rule_verdicts(learner: ChildLearner) -> list[dict[str, Any]]:
    """The standing of each held transform, and of each hypothesis in play that has pairs."""
    selector, held = learner.selector()
    pairs = learner.pairs
    selector.links(held)
    support, needed = selector.standing(held, np.ones(len(pairs), bool))
    as_held = {code: transform for code, transform, _ in learner.held}
    verdicts = np.select(
        [
            np.isin(np.arange(len(support)), held),
            selector.compound,
            selector.unreliable,
            support < needed,
        ],
        [
            "held",
            "refused: it adds a whole word, so it makes compounds",
            "refused: too few of its pairs are believed",
            "refused: too few new stems",
        ],
        "not yet: it will be weighed again when more is heard",
    )
    columns = {
        "verdict": verdicts,
        "pairs": pairs.per_rule(),
        "linked": pairs.per_rule(pairs.linked).astype(int),
        "reliability": selector.reliability,
        "new_stems": support,
        "new_stems_needed": needed,
    }
    return [
        {"transform": as_held.get(int(pairs.rules[rule])) or learner.transform_of(row)}
        | {name: values[rule].item() for name, values in columns.items()}
        for rule, row in enumerate(pairs.example)
    ]


def explain_pair(learner: ChildLearner, first: int, second: int) -> dict[str, Any]:
    """The verdict on two known words, with each cue's part in the log odds."""
    splits = learner.splits
    own, other = splits.contrasts(splits.cuts(np.array([first])))
    own, other = oriented(
        Contrasts(own[other // CUTS == second], other[other // CUTS == second]), splits
    )
    if not len(own):
        return {"verdict": "refused: the two words share no stem that an affix could explain"}
    if not np.isin(learner.pairs.keys, pair_keys(own, other)).any():
        learner = _with_in_play(learner, splits.affixes[np.r_[own, other]])
    pairs = learner.pairs
    rows = np.flatnonzero(np.isin(pairs.keys, pair_keys(own, other)))
    if not len(rows):
        return {"verdict": "refused: one of the words was heard too lately to be weighed"}
    row = rows[pairs.confidence[rows].argmax()]
    return {
        "verdict": pair_verdicts(learner)[row],
        "transform": learner.transform_of(row),
        "confidence": float(pairs.confidence[row]),
        "similarity": float(pairs.similarity[row]),
    } | {cue: float(part[row]) for cue, part in learner.parts.items()}


def explain_transform(learner: ChildLearner, transform: Transform) -> dict[str, Any]:
    def among(rules: list[dict[str, Any]]) -> dict[str, Any] | None:
        wanted = (transform, transform.inverse())
        return next((rule for rule in rules if rule["transform"] in wanted), None)

    codes = np.array([learner.splits.code(transform.side, affix) for affix in transform[1:]])
    return (
        among(rule_verdicts(learner))
        or among(rule_verdicts(_with_in_play(learner, codes)))
        or {"transform": transform, "verdict": "refused: no two known words differ in this way"}
    )


def _with_in_play(learner: ChildLearner, affixes: Array) -> ChildLearner:
    """A copy that has also weighed these affixes, which were outside its N."""
    copy = deepcopy(learner)
    nothing = np.zeros(0, int)
    copy.put_in_play(np.unique(np.r_[copy.in_play, affixes]), Contrasts(nothing, nothing))
    for _ in range(_ROUNDS):
        copy.weigh(nothing)
    copy.pairs.linked = np.isin(copy.pairs.keys, learner.pairs.keys[learner.pairs.linked])
    return copy
