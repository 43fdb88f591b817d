"""Other children's input, heard before or alongside the child's own."""

from functools import lru_cache
from zlib import crc32

import numpy as np

from wuglet.corpora.arrays import Array, offsets
from wuglet.corpora.corpus import Corpus
from wuglet.corpora.disk.cache import cached, digest
from wuglet.corpora.errors import NoSpeechError
from wuglet.corpora.selection import Selection, select
from wuglet.corpora.terms.roles import ADULT_ROLES

# Editions of a transcript differ in names, codes and some spellings, so they are known by their
# speech. Anyone may say the same thing, but seldom this many things in a row.
_RUN = 3
#: The share of a transcript that its other edition has. Families also read the same
#: books, so more is asked of one at another age.
_SHARED, _SHARED_AT_ANOTHER_AGE = 0.2, 0.6
#: How many words must be shared on the same day, and on any other.
_FEW_WORDS, _MANY_WORDS = 6, 100
#: In months. Editions round ages differently.
_SAME_DAY, _SAME_AGE = 0.1, 1.0


def background_for(
    main: Selection, corpus: Corpus, where: str, roles: list[str], alongside: bool
) -> Selection:
    """What precedes the child's first transcript or, alongside, the last; but not their own."""
    ages = main.corpus.ages[main.recordings]
    last = ages[-1] if alongside else np.nextafter(ages[0], -1)
    if corpus.ages[0] > last:
        when = f"by {last:.1f} months, when the corpus ends"
        when = when if alongside else f"before {ages[0]:.1f} months, when the corpus begins"
        raise NoSpeechError(
            f"corpus.background: it has no transcript {when}. Name one of younger children, or "
            "leave the key out."
        )
    key = digest(main.corpus.key, main.recordings.tobytes(), corpus.key)
    own = cached("own-transcripts", key, lambda: _editions(main, corpus))
    if own[corpus.ages <= last].all():
        raise NoSpeechError(
            "corpus.background: at these ages it has only the child's own transcripts. Name one "
            "with other children, or leave the key out."
        )
    return select(corpus, where, roles, max_age=last, without=own)


def _editions(main: Selection, other: Corpus) -> Array:
    """Which recordings of the other corpus are among the child's own."""
    own, _, _ = _runs(main.corpus, main.recordings)
    runs, owners, lengths = _runs_of_all(other)
    size = len(other.recordings)
    shared = np.bincount(owners, lengths * np.isin(runs, own), size)
    share = shared / np.bincount(owners, lengths, size).clip(1)
    gaps = np.abs(other.ages[:, None] - np.unique(main.corpus.ages[main.recordings])).min(1)
    needed = np.where(gaps <= _SAME_AGE, _SHARED, _SHARED_AT_ANOTHER_AGE)
    found = (share >= needed) & (shared >= np.where(gaps <= _SAME_DAY, _FEW_WORDS, _MANY_WORDS))
    # What is too short or too much changed to know by its speech is known by its child and age.
    labels = np.array([one.label.casefold() for one in other.recordings])
    same_child = np.isin(labels, [*labels[found], *map(str.casefold, main.children)])
    result: Array = found | (same_child & (gaps <= _SAME_DAY))
    return result


@lru_cache(maxsize=1)
def _runs_of_all(corpus: Corpus) -> tuple[Array, Array, Array]:
    return _runs(corpus, np.arange(len(corpus.recordings)))


def _runs(corpus: Corpus, recordings: Array) -> tuple[Array, Array, Array]:
    """Each distinct run of adults' utterances: a number, its recording, its last one's length.

    The words alone decide the number, so it is the same in any corpus.
    """
    utterances, owners = corpus.utterances(recordings, set(ADULT_ROLES))
    words = np.array([crc32(word.encode()) for word in corpus.words], np.uint64) ** 2
    lengths = corpus.lengths[utterances]
    sums = np.add.reduceat(words[corpus.tokens_of(utterances)], offsets(lengths)[:-1])
    runs = sums.copy()
    for back in range(1, _RUN):
        runs[back:] += sums[:-back] * np.uint64(2 * back + 1) * (owners[back:] == owners[:-back])
    _, firsts = np.unique(runs + owners.astype(np.uint64), return_index=True)
    return runs[firsts], owners[firsts], lengths[firsts]
