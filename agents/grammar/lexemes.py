"""From links to lexemes and slots, telling inflection from derivation."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import Frames, trust
from wuglet.agents.grammar.slots import Inflected, find_slots
from wuglet.agents.grouping import best_of_each, pair_keys
from wuglet.agents.paradigms import NO_SLOT
from wuglet.agents.settings import GrammarSettings
from wuglet.agents.word_index import WordIndex
from wuglet.corpora.arrays import Array, components


class Segments(NamedTuple):
    """For each word: the length of its prefix, where its stem ends, and its inflection class."""

    prefix: Array
    cut: Array
    inflection_class: Array


class Lexemes(NamedTuple):
    """For each word: its citation form, its slot, and the probability of that slot."""

    lexeme: Array
    slot: Array
    confidence: Array
    n_slots: int


def citation_forms(first: Array, second: Array, rank: Array) -> Array:
    """For each word, the one of highest rank that the links connect it to."""
    group = components(first, second, len(rank))
    best, citation = best_of_each(group, rank), np.zeros(len(rank), np.int32)
    citation[group[best]] = best
    return citation[group]


def plainness(index: WordIndex, segments: Segments, counts: Array) -> Array:
    """A lexeme is cited by its commonest bare form or, if it has none, by its commonest."""
    bare = (segments.cut == index.lengths) & (segments.prefix == 0)
    return bare + counts / (counts.max(initial=0) + 1)


def read_lexemes(
    base: Array,
    derived: Array,
    segments: Segments,
    index: WordIndex,
    frames: Frames,
    counts: Array,
    settings: GrammarSettings,
    derivations: bool = True,
) -> Lexemes:
    """Find the slots of all linked words, then cut the links that prove to be derivations."""
    size, rank = len(counts), plainness(index, segments, counts)
    related = citation_forms(base, derived, rank)
    words = np.flatnonzero(
        (np.bincount(related, minlength=size)[related] > 1) & (index.lengths > 0)
    )
    prefix, cut = segments.prefix[words], segments.cut[words]
    affix = pair_keys(index.start.ids[words, prefix], index.ending_ids(words, cut))
    edge = np.where(
        cut < index.lengths[words],
        index.end.sounds[words, 0],
        index.sounds[words, 0] * (prefix > 0),
    )
    kinds = np.zeros(size, int)
    np.maximum.at(kinds, related, segments.inflection_class)
    slots = find_slots(
        Inflected(words, related[words], kinds[related[words]], affix, edge),
        frames,
        counts,
        settings,
    )
    slot, confidence = np.full(size, NO_SLOT), np.zeros(size)
    slot[words], confidence[words] = slots.of_form, slots.confidence
    if derivations and settings.uses_frames:
        new = _new_stems(index, segments, slot, related, rank >= 1)
        inflects = new[base] == new[derived]
        related = citation_forms(
            base[inflects], derived[inflects], rank + new / index.lengths.clip(1)
        )
    return Lexemes(related, slot, confidence, slots.n_slots)


def _new_stems(
    index: WordIndex, segments: Segments, slot: Array, related: Array, bare: Array
) -> Array:
    """Whether each word is derived: it stands where bare stems stand, or is built on such a word.

    Singer shares the frames of dog, and singers adds to singer's ending.
    """
    mostly_bare = np.bincount(slot + 1, bare) > np.bincount(slot + 1) / 2
    mostly_bare[0] = False
    suffixed = bare[related] & (segments.cut < index.lengths)
    new = suffixed & mostly_bare[slot + 1]
    words = np.flatnonzero(suffixed)
    ids, first, ending = np.unique(
        index.ending_ids(words, segments.cut[words]), return_index=True, return_inverse=True
    )
    usually = (
        np.bincount(ending, new[words], len(ids)) > np.bincount(ending, minlength=len(ids)) / 2
    )
    if usually.any():
        endings = index.end.affixes(words[first], (index.lengths - segments.cut)[words[first]])
        deriving = tuple(one for one, derives in zip(endings, usually, strict=True) if derives)
        built_on = np.array([one not in deriving and one.endswith(deriving) for one in endings])
        new[words] |= built_on[ending]
    return new


def changes_use(
    base: Array, derived: Array, groups: Array, count: int, frames: Frames, counts: Array
) -> Array:
    """For each group of pairs, how surely its derived forms share frames that their bases lack.

    This is a z-score of how far the pairs' shifts in frames point the same way.
    """
    scores = np.zeros(count)
    for group in np.unique(groups).tolist():
        first, second = base[groups == group], derived[groups == group]
        rows, weights = np.arange(len(first)), trust(np.minimum(counts[first], counts[second]))
        before, after = (
            np.sqrt(frames.profiles(w, rows, weights, len(rows))) for w in (first, second)
        )
        products = (after - before) @ (after - before).T
        np.fill_diagonal(products, 0)
        scores[group] = products.sum() / np.sqrt(2 * (products**2).sum() + 1e-9)
    return scores
