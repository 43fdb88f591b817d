"""The child's mean length of utterance, and Brown's stage."""

import numpy as np

from wuglet.analysis.english.brown import STAGES
from wuglet.analysis.runs.tables import Table
from wuglet.corpora.arrays import Array, offsets

#: MLU is averaged over the latest transcripts that together have this many utterances.
SMOOTHING_UTTERANCES = 500
#: Brown's sample size.
MIN_UTTERANCES = 100


def mlu_table(
    names: list[str], ages: Array, transcripts: Array, morphemes: Array, words: Array, english: bool
) -> Table:
    """For each transcript its name and age; for each utterance its transcript and its lengths."""
    rows, owners, sizes = np.unique(transcripts, return_inverse=True, return_counts=True)
    totals = np.bincount(owners, morphemes)
    before, summed = offsets(sizes), np.r_[0, totals.cumsum()]
    first = np.maximum(before.searchsorted(before[1:] - SMOOTHING_UTTERANCES, "right") - 1, 0)
    smoothed = (summed[1:] - summed[first]) / (before[1:] - before[first])
    return {
        "transcript": [names[row] for row in rows],
        "age_months": ages[rows].tolist(),
        "utterances": sizes.tolist(),
        "mlu": (totals / sizes).tolist(),
        "mlu_smoothed": smoothed.tolist(),
        "stage": _stages(smoothed, before[1:]) if english else [None] * len(rows),
        "mlu_words": (np.bincount(owners, words) / sizes).tolist(),
    }


def _stages(smoothed: Array, utterances_so_far: Array) -> list[str]:
    """The stage follows the highest MLU so far, so it never falls.

    An MLU from too few utterances cannot raise later stages, and is lowered to any that follows.
    """
    sure = utterances_so_far >= MIN_UTTERANCES
    highest = np.where(sure, np.maximum.accumulate(smoothed * sure), smoothed)
    rising = np.minimum.accumulate(highest[::-1])[::-1]
    return [[name for name, start in STAGES.items() if mlu >= start][-1] for mlu in rising]
