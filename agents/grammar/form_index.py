"""What never changes about a learner's word forms, worked out once for all its speakers."""

from collections.abc import Iterable, Sequence

import numpy as np

from wuglet.agents.grammar.rewrites import Rewrite
from wuglet.agents.grouping import padded
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Sounds, WordForm


class FormIndex:
    """Whoever puts the questions keeps it: it speeds up answers, and is not the learner's memory.

    Sounds are numbered from 1 as they are met, so that many can be compared at once.
    """

    def __init__(self) -> None:
        self._forms: Sequence[WordForm] = ()
        self.numbers: dict[WordForm, int] = {}
        #: For each word, the number of its sounds.
        self.keys: Array = np.zeros(0, np.int64)
        self._rewritten: dict[Rewrite, Array] = {}
        self._met: dict[Sounds | None, int] = {}

    def keys_of(self, sounds: Iterable[Sounds | None]) -> Array:
        met = self._met
        return np.array([met.setdefault(one, len(met) + 1) for one in sounds], np.int64)

    def extend(self, forms: Sequence[WordForm]) -> None:
        """`forms` begins with those that it has had before."""
        new = forms[len(self.keys) :]
        self.numbers.update(zip(new, range(len(self.keys), len(forms)), strict=True))
        self.keys = np.r_[self.keys, self.keys_of(form.sounds for form in new)]
        self._forms = forms

    def rewritten(self, rewrite: Rewrite, words: Array) -> Array:
        """The number of what each of these words becomes."""
        keys = padded(self._rewritten.get(rewrite, self.keys[:0]), len(self.keys))
        new = words[keys[words] == 0].tolist()
        keys[new] = self.keys_of(rewrite.apply(self._forms[word].sounds) for word in new)
        self._rewritten[rewrite] = keys
        return keys[words]
