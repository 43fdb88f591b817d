"""The cues, other than meaning, to whether a pair is related.

Each is measured against what the learner believes of the *other* pairs, so that no pair
vouches for itself.
"""

import numpy as np

from wuglet.agents.child.candidates import Candidates
from wuglet.agents.frames import Frames
from wuglet.agents.grouping import distinct, find
from wuglet.agents.splits import CUTS, SOUND_ROWS, Splits
from wuglet.corpora.arrays import Array

#: Each term's cue, and the weight that it has at first, and for good if there is no meaning.
TERMS = {
    "baseline": ("baseline", 0.5),
    "pairs_believed": ("reliability", 0.5),
    "bases_covered": ("reliability", 0.1),
    "endings_covered": ("reliability", 0.25),
    "stem_surprisal": ("stem", 0.5),
    "affix_surprisal": ("stem", 0.0),
    "accent_differs": ("stem", -1.0),
    "homophones": ("stem", -1.0),
    "last_sound": ("last_sound", 0.5),
    "other_forms": ("paradigm", 0.0),
    "derived_frames": ("frames", 0.5),
    "base_frames": ("frames", 0.5),
    "frequency_ratio": ("frequency", 0.0),
}
# Past this many nats a match is no accident of sound, and more length adds nothing.
_SURPRISAL_CAP = 8


def stem_rarity(splits: Splits, cuts: Array, counts: Array) -> Array:
    """The log odds against some known word having this stem by accident."""
    return np.minimum(
        splits.surprisal[cuts] - np.log(max(int(np.count_nonzero(counts)), 1)), _SURPRISAL_CAP
    )


def measure(
    pairs: Candidates, belief: Array, splits: Splits, frames: Frames, counts: Array
) -> dict[str, Array]:
    rule = pairs.rule
    believed = pairs.per_rule(belief)
    others = believed[rule] - belief + 0.1
    with_s1, with_s2 = _eligible(pairs, splits)
    covered = others / with_s1.sum(1)[rule]
    cell = rule * SOUND_ROWS + splits.stem_edges[pairs.base_cut]
    same_sound = np.bincount(cell, belief)[cell] - belief
    ratio = np.log(counts[pairs.base] / counts[pairs.derived])
    usual_ratio = (pairs.per_rule(belief * ratio) / (believed + 3))[rule]
    links = belief * pairs.linked
    stem_surprisal = splits.surprisal[pairs.derived_cut]
    background = frames.background()
    return {
        "baseline": np.ones(len(pairs)),
        "pairs_believed": np.log(others / (pairs.per_rule()[rule] - others + 0.1)),
        "bases_covered": np.log(covered),
        "endings_covered": np.log(others / with_s2.sum(1)[rule]),
        "stem_surprisal": stem_rarity(splits, pairs.derived_cut, counts),
        "affix_surprisal": splits.surprisal[pairs.derived * CUTS] - stem_surprisal,
        "accent_differs": pairs.accent_differs(splits),
        # The sounds fit any word that sounds like the base equally well.
        "homophones": np.log(_sounding_alike(splits, counts)[pairs.base]),
        "last_sound": np.log((same_sound + 0.5) / (with_s1.ravel()[cell] * covered + 0.5)),
        "other_forms": np.log1p(np.bincount(pairs.base, links)[pairs.base] - links),
        "derived_frames": frames.fit_to_others(pairs.derived, rule, belief, background),
        "base_frames": frames.fit_to_others(pairs.base, rule, belief, background),
        # The log likelihood ratio of two normal curves, centred on the rule's ratio and on 0.
        "frequency_ratio": (ratio - usual_ratio / 2) * usual_ratio / 4,
    }


def _sounding_alike(splits: Splits, counts: Array) -> Array:
    sound = np.unique(splits.stems[::CUTS], return_inverse=True)[1]
    return np.bincount(sound, counts > 0)[sound]


def _eligible(pairs: Candidates, splits: Splits) -> tuple[Array, Array]:
    """For each rule, how many known words have its s1 and its s2, by the stem's last sound."""
    s1, s2 = pairs.affixes(splits)
    affixes = distinct(np.r_[s1, s2])
    cuts = splits.cuts_with(affixes)
    cells = find(affixes, splits.affixes[cuts]) * SOUND_ROWS + splits.stem_edges[cuts]
    table = np.bincount(cells, minlength=len(affixes) * SOUND_ROWS).reshape(-1, SOUND_ROWS)
    return table[find(affixes, s1)], table[find(affixes, s2)]
