"""Three signs that an affix makes a new lexeme, and is no inflection."""

import numpy as np

from wuglet.agents.grammar.allomorphs import Inflected
from wuglet.agents.grammar.expectations import LEAST_FORMS
from wuglet.agents.grammar.families import Families
from wuglet.agents.grouping import best_first, distinct, marked, numbered, table_of
from wuglet.agents.word_index import WordIndex
from wuglet.corpora.arrays import Array

#: An affix is general if it has these shares of the most heard stems, or of those that inflect.
_OF_MOST_HEARD, _OF_INFLECTING = 0.22, 0.1


def picks_its_stems(forms: Inflected, slot: Array, counts: Array, least_reach: float) -> Array:
    """Whether each form's slot is choosy. Any stem has an inflection once it is heard enough.

    A slot's reach is the chance that a stem with its affixes is more heard than one of the same
    kind without. Being common does not bring a stem -ly or -ment. Nor does it bring -ed, since the
    commonest verbs are irregular, but that is general among the stems that are known to inflect.
    """
    stems, row = numbered(forms.lexeme)
    affix, n_slots = numbered(forms.affix)[1], slot.max(initial=-1) + 1
    tokens, placed = counts[forms.words], np.flatnonzero(slot >= 0)
    fills = table_of(slot[placed], row[placed], (n_slots, len(stems)), dtype=np.float32)
    together = fills @ fills.T * (1 - np.eye(n_slots))
    affixes = table_of(slot[placed], affix[placed], (n_slots, affix.max(initial=0) + 1))
    sizes, total, choosy = affixes.sum(1), np.bincount(row, tokens), np.zeros(n_slots + 1, bool)
    for own in np.flatnonzero(sizes >= LEAST_FORMS).tolist():
        alike = (8 * affixes[own] >= sizes[own])[affix] | (slot == own)
        kind = np.flatnonzero(fills[together[own].argmax()])
        heard = np.bincount(row, tokens * alike, len(stems))[kind]
        has = heard[best_first(total[kind] - heard)] > 0
        if size := np.count_nonzero(has):
            reach = np.cumsum(has)[~has].sum() / (size * (len(has) - size) + 1e-9)
            inflecting = np.bincount(row, ~alike, len(stems))[kind] >= 2
            having = np.count_nonzero(heard[inflecting]) / (inflecting.sum() + LEAST_FORMS)
            general = has[:size].mean() >= _OF_MOST_HEARD or having >= _OF_INFLECTING
            choosy[own] = reach < least_reach and not general
    return choosy[slot]


def stands_bare(index: WordIndex, cut: Array, slot: Array, related: Array, bare: Array) -> Array:
    """Whether each word is derived: it stands where bare stems stand, or is built on such a word.

    Singer shares the frames of dog, and singers adds to singer's ending.
    """
    mostly_bare = np.bincount(slot + 1, bare) > np.bincount(slot + 1) / 2
    mostly_bare[0] = False
    suffixed = bare[related] & (cut < index.lengths)
    new = suffixed & mostly_bare[slot + 1]
    words = np.flatnonzero(suffixed)
    ids, ending = numbered(index.ending_ids(words, cut[words]))
    usually = (
        np.bincount(ending, new[words], len(ids)) > np.bincount(ending, minlength=len(ids)) / 2
    )
    if usually.any():
        examples = np.zeros(len(ids), int)
        examples[ending] = words
        endings = index.end.affixes(examples, (index.lengths - cut)[examples])
        deriving = tuple(one for one, derives in zip(endings, usually, strict=True) if derives)
        built_on = np.array([one not in deriving and one.endswith(deriving) for one in endings])
        new[words] |= built_on[ending]
    return new


def generality(prefixed: Array, group: Array, families: Families) -> float:
    """If k groups of linked words have a prefix: the share of the k most heard that are among them.

    The `prefixed` words' own hearings are left out.
    """
    heads, size = distinct(families.head[prefixed]), len(group)
    heard = np.bincount(group, families.tokens, size)
    heard -= np.bincount(group[heads], families.tokens[heads], size)
    linked, having = np.flatnonzero(np.bincount(group) > 1), distinct(group[heads])
    most_heard = linked[np.argsort(-heard[linked], kind="stable")[: len(having)]]
    return float(marked(having, size)[most_heard].mean())
