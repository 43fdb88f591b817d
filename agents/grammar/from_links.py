"""Lexemes and slots for a learner that keeps only links, as the batch learners do."""

from typing import TYPE_CHECKING

import numpy as np

from wuglet.agents.grammar.classes import Classes
from wuglet.agents.grammar.endings import Endings
from wuglet.agents.grammar.expectations import Expectations
from wuglet.agents.grammar.families import Families
from wuglet.agents.grammar.lexemes import Segments, read_lexemes
from wuglet.agents.paradigms import NO_SLOT, Paradigms
from wuglet.agents.settings import GrammarSettings
from wuglet.corpora.arrays import components

if TYPE_CHECKING:
    from wuglet.agents.interface import Learner

#: With no earlier classes to start from, they are fitted this many times over.
_REFITS = 8


def paradigms_from_links(learner: "Learner") -> Paradigms:
    """Every link is taken for an inflection, since the learner does not say otherwise."""
    links, counts, frames = learner.links(), learner.lexicon.counts, learner.frames
    size, settings = len(counts), GrammarSettings()
    if not len(links.base):
        none = np.zeros((2, 0), int)
        return Paradigms.of(
            learner.forms,
            counts,
            np.arange(size),
            np.full(size, NO_SLOT),
            np.zeros(size),
            none,
            settings.failure_rate,
        )
    index = learner.lexicon.index()
    alike = index.shared(links.base, links.derived)
    at_end = index.shared(links.base, links.derived, index.end)
    suffixed = (alike >= at_end) & (alike > 0)
    families = Families(
        components(links.base[suffixed], links.derived[suffixed], size), counts, index
    )
    cuts, prefix = families.shared[families.head], np.zeros(size, int)
    for words in (links.base[~suffixed], links.derived[~suffixed]):
        prefix[words] = index.lengths[words] - at_end[~suffixed]
    forms = Endings(index, families, cuts, settings.min_pairs, frames, counts).forms(families.head)
    kinds, random = np.zeros(size, np.uint8), np.random.default_rng(learner.seed)
    for _ in range(_REFITS):
        kinds = Classes(forms, kinds, settings, frames, counts, random).of_word
    segments = Segments(prefix, cuts, kinds)
    found = read_lexemes(
        links.base, links.derived, segments, index, frames, counts, settings, derivations=False
    )
    expectations = Expectations(found.lexeme, found.slot, found.n_slots, frames, counts)
    recall = found.confidence * settings.recall(counts)
    tolerance = expectations.tolerance(np.zeros(0, int), np.zeros(0, int))
    return Paradigms.of(
        learner.forms, counts, found.lexeme, found.slot, recall, tolerance, settings.failure_rate
    )
