"""From links to lexemes and slots, telling inflection from derivation."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import Frames
from wuglet.agents.grammar.allomorphs import Inflected
from wuglet.agents.grammar.derivation import picks_its_stems, stands_bare
from wuglet.agents.grammar.slots import find_slots
from wuglet.agents.grouping import at, best_of_each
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
    affix = index.stem_ids(words, prefix) * np.int64(index.end.n_ids) + index.ending_ids(words, cut)
    edge = np.where(
        cut < index.lengths[words],
        at(index.end.sounds, words, 0),
        at(index.sounds, words, 0) * (prefix > 0),
    )
    kinds = np.zeros(size, int)
    np.maximum.at(kinds, related, segments.inflection_class.astype(int))
    forms = Inflected(
        words,
        related[words],
        kinds[related[words]],
        affix,
        edge,
        index.last_sounds(words, cut),
        index.ending_ids(words, 0),
    )
    slots = find_slots(forms, frames, counts, settings)
    slot, confidence = np.full(size, NO_SLOT), np.zeros(size)
    slot[words], confidence[words] = slots.of_form, slots.confidence
    if derivations and settings.uses_frames:
        choosy = np.zeros(size, bool)
        choosy[words] = picks_its_stems(forms, slots.of_form, counts, settings.inflection_reach)
        choosy &= (segments.cut < index.lengths) & (related != np.arange(size))
        new = choosy | stands_bare(index, segments.cut, slot, related, rank >= 1)
        adds = index.shared(base, derived) == index.lengths[base]
        inflects = (new[base] == new[derived]) | (new[base] & adds)
        inflects &= ~choosy[derived] | (slot[base] == slot[derived])
        related = citation_forms(
            base.compress(inflects), derived.compress(inflects), rank + new / index.lengths.clip(1)
        )
    return Lexemes(related, slot, confidence, slots.n_slots)
