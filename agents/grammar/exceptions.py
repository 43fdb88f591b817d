"""Finding irregular forms, such as sang, in the gaps of regular paradigms."""

from difflib import SequenceMatcher

import numpy as np

from wuglet.agents.frames import trust
from wuglet.agents.grammar.affix import Affix
from wuglet.agents.grammar.allomorphs import consonant_skeleton
from wuglet.agents.grouping import join
from wuglet.agents.interface import Learner, Links
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Sounds

#: Fewer stems than this tell too little of the frames in which an affix is used.
MIN_STEMS = 20
#: A regular form never heard is missed once it should have been heard this many times...
MISSED = 3
#: ...and makes its stem an exception at this many, even if nothing fills the gap.
OVERDUE = 40
#: A rote form must be closer in meaning than this share of rival candidates.
_MEANING_QUANTILE = 0.88
_SOUND_KEPT = 0.65
#: It must also be heard at least this share as often as the regular form would have been.
_LEAST_SHARE = 0.25


def find_exceptions(affixes: list[Affix], links: Links, learner: Learner) -> None:
    """Fill in each affix's gaps, exceptions and rote forms."""
    affixes = [a for a in affixes if a.stems >= MIN_STEMS and not min(a.allomorphs.values()).s1]
    if not affixes:
        return
    counts, frames = learner.lexicon.counts, learner.frames
    background = frames.background()
    is_base, is_derived = np.zeros((2, len(counts)), bool)
    is_base[links.base] = is_derived[links.derived] = True
    as_base, as_derived = (
        np.array([frames.fit(ws, trust(counts[ws]), background) for ws in words])
        for words in ([a.links.base for a in affixes], [a.links.derived for a in affixes])
    )
    best_fit = np.maximum(as_derived.max(0), as_base.max(0))
    for affix, base_fit, derived_fit in zip(affixes, as_base, as_derived, strict=True):
        base, derived = affix.links.base, affix.links.derived
        expected = counts * counts[derived].sum() / counts[base].sum()
        is_gap = is_base & ~is_derived & (base_fit > _lower_quartile(base_fit[base]))
        is_gap[base] = False
        fits = (derived_fit == best_fit) & (
            derived_fit > max(_lower_quartile(derived_fit[derived]), 0)
        )
        fillers = np.flatnonzero(fits & ~is_derived & (counts >= MISSED))
        overdue = np.flatnonzero(is_gap & (expected >= OVERDUE)).tolist()
        affix.gaps, affix.exceptions = int(is_gap.sum()), len(overdue)
        if affix.productive:
            _fill_gaps(
                affix, np.flatnonzero(is_gap & (expected >= MISSED)), fillers, expected, learner
            )
        affix.exceptions = len({*overdue, *affix.rote})


def _lower_quartile(values: Array) -> float:
    return float(np.sort(values)[len(values) // 4])


def _fill_gaps(
    affix: Affix, gaps: Array, fillers: Array, expected: Array, learner: Learner
) -> None:
    """Match gaps and fillers one to one, the closest in meaning and sound first."""
    forms = learner.forms
    gap_onsets, filler_onsets = (
        np.array(["".join(forms[word].sounds[:1]) for word in words.tolist()], str)
        for words in (gaps, fillers)
    )
    order = np.argsort(filler_onsets, kind="stable")
    own, other = join(filler_onsets[order], gap_onsets)
    bases, candidates = gaps[own], fillers[order[other]]
    common = learner.lexicon.counts[candidates] >= expected[bases] * _LEAST_SHARE
    bases, candidates = bases[common], candidates[common]
    if not len(bases):
        return
    similarity = np.nan_to_num(learner.meaning.similarity(bases, candidates))
    close = similarity > np.sort(similarity)[int(_MEANING_QUANTILE * len(similarity))]
    endings = {allomorph.s2[-1:] for allomorph in affix.allomorphs.values()}
    scored = [
        (-kept * cosine, base, form)
        for base, form, cosine in zip(
            *(a[close].tolist() for a in (bases, candidates, similarity)), strict=True
        )
        if (kept := _sound_kept(forms[base].sounds, forms[form].sounds, endings))
    ]
    for _, base, form in sorted(scored):
        if base not in affix.rote and form not in affix.rote.values():
            affix.rote[base] = form


def _sound_kept(base: Sounds, form: Sounds, endings: set[Sounds]) -> float:
    """1 for a change of vowel (sang), less for a form that ends like the affix (told), else 0."""
    before, after = consonant_skeleton(base), consonant_skeleton(form)
    if base == form or not (before == after or form[-1:] in endings):
        return 0
    kept = SequenceMatcher(None, before, after).ratio()
    return kept if kept >= _SOUND_KEPT else 0
