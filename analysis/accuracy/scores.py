"""Scoring links against a gold, at every measurement."""

from functools import cache
from itertools import chain

import numpy as np
from scipy import sparse

from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.findings import score_findings
from wuglet.analysis.history import LinkHistory
from wuglet.analysis.study import Measured, Study, measure
from wuglet.analysis.tables import Table, from_rows
from wuglet.corpora.arrays import Array, components

#: This many related pairs make a transform valid (Tenenbaum, Braginsky and Levy).
VALID_PAIRS = 3
COLUMNS = (
    *("age_months", "tokens_heard", "valid", "spurious", "unjudged_transforms", "pairs"),
    *("unjudged_pairs", "pair_precision", "pair_recall", "precision", "recall", "f", "baseline_f"),
)


@measure(tables=["scores"], compared=["valid", "spurious", *COLUMNS[-6:]])
def scores(study: Study) -> Measured:
    if study.gold is None:
        return Measured(
            unavailable="There is no score: the corpus has no %mor, and analysis.gold was not "
            "given."
        )
    table = score_through_time(study.history, study.gold)
    last = {"gold": study.gold.source} | {name: values[-1] for name, values in table.items()}
    return Measured(last, {"scores": table}, score_findings(last))


class ConflationScorer:
    """Schone and Jurafsky's scores over every gold word, in percent."""

    def __init__(self, gold: Gold) -> None:
        self.size = size = len(gold.lemmas)
        numbers: dict[str, int] = {}
        own = [[numbers.setdefault(one, len(numbers)) for one in of] for of in gold.lemmas.values()]
        places = (np.repeat(np.arange(size), list(map(len, own))), list(chain.from_iterable(own)))
        has = sparse.csr_array((np.ones(len(places[0])), places), (size, len(numbers)))
        self.word, self.relative = (has @ has.T + sparse.eye_array(size)).nonzero()
        self.set_sizes = np.bincount(self.word)

    def score(self, family: Array) -> tuple[float, float, float, float]:
        """Pair recall, precision, recall and F. `family` starts with the gold words' families."""
        family = family[: self.size]
        shared = np.bincount(self.word, family[self.word] == family[self.relative])
        correct = (shared / self.set_sizes).sum()
        inserted = ((np.bincount(family)[family] - shared) / self.set_sizes).sum()
        precision, recall = 100 * correct / (correct + inserted), 100 * correct / self.size
        wanted = len(self.word) - self.size
        pair_recall = (shared.sum() - self.size) / wanted if wanted else np.nan
        return (
            float(pair_recall),
            float(precision),
            float(recall),
            float(2 * precision * recall / (precision + recall)),
        )


def score_through_time(history: LinkHistory, gold: Gold) -> Table:
    scorer = ConflationScorer(gold)
    numbers = {word: number for number, word in enumerate(gold.lemmas)}
    # A word outside the gold still joins the words on either side of it.
    place = np.array([numbers.setdefault(word, len(numbers)) for word in history.words], int)
    judge, pairs = cache(gold.related), history.pairs()
    verdicts = [judge(*pair) for pair in pairs]
    related = np.array([verdict is True for verdict in verdicts], bool)
    judged = np.array([verdict is not None for verdict in verdicts], bool)
    base, derived = place[history.base], place[history.derived]
    in_gold = (base < scorer.size) & (derived < scorer.size)
    baseline = scorer.score(np.arange(len(numbers)))[-1]
    rows = []
    for step, transforms in enumerate(history.held_transforms):
        held = history.held_at(step)
        width = max(transforms, default=0) + 2
        hits, doubtful = (
            np.bincount(history.transform[held & kind] + 1, minlength=width)[1:][transforms]
            for kind in (related, (in_gold | gold.partial) & ~judged)
        )
        valid, possible = (int((n >= VALID_PAIRS).sum()) for n in (hits, hits + doubtful))
        judged_pairs, total = int((held & judged).sum()), int(held.sum())
        joined = held & history.inflection
        family = components(base[joined], derived[joined], len(numbers))
        rows.append(
            (
                *(float(history.ages[step]), int(history.tokens[step])),
                *(valid, len(transforms) - possible, possible - valid, total, total - judged_pairs),
                int((held & related).sum()) / judged_pairs if judged_pairs else np.nan,
                *scorer.score(family),
                baseline,
            )
        )
    return from_rows(COLUMNS, rows)
