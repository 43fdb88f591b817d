"""Why the online learner accepted or refused a pair or a transform."""

from typing import TYPE_CHECKING, Any

import numpy as np

from wuglet.agents.interface import Columns
from wuglet.corpora.arrays import components

if TYPE_CHECKING:
    from wuglet.agents.child.learner import ChildLearner


def pair_verdicts(learner: "ChildLearner") -> list[str]:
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


def rule_verdicts(learner: "ChildLearner") -> list[dict[str, Any]]:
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


def evidence_table(learner: "ChildLearner") -> Columns:
    """Every candidate pair, those of the held transforms first."""
    pairs = learner.pairs
    held = {
        code: (place, one, inverted) for place, (code, one, inverted) in enumerate(learner.held)
    }
    rules = [
        held.get(code) or (len(held), learner.transform_of(row), False)
        for code, row in zip(pairs.rules.tolist(), pairs.example, strict=True)
    ]
    order = np.argsort(np.array([rule[0] for rule in rules], int)[pairs.rule], kind="stable")
    inverted = np.array([rule[2] for rule in rules], bool)[pairs.rule]
    verdicts = pair_verdicts(learner)
    numbers = {"confidence": pairs.confidence, "similarity": pairs.similarity} | learner.parts
    return {
        "base": np.where(inverted, pairs.derived, pairs.base)[order],
        "derived": np.where(inverted, pairs.base, pairs.derived)[order],
        "transform": [rules[rule][1] for rule in pairs.rule[order].tolist()],
        "verdict": [verdicts[row] for row in order.tolist()],
        **{name: values[order] for name, values in numbers.items() if len(values) == len(order)},
    }


def hypotheses_table(learner: "ChildLearner") -> Columns:
    rules = sorted(
        rule_verdicts(learner),
        key=lambda rule: (-rule["linked"], -rule["new_stems"], rule["transform"]),
    )
    names = ("transform", "verdict", "pairs", "linked", "reliability", "new_stems")
    return {name: [rule[name] for rule in rules] for name in (*names, "new_stems_needed")}
