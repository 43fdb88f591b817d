"""Other children's input, heard before or alongside the child's own."""

import numpy as np

from wuglet.corpora.arrays import Array
from wuglet.corpora.cache import cached, digest
from wuglet.corpora.corpus import Corpus
from wuglet.corpora.errors import NoSpeechError
from wuglet.corpora.selection import Selection, select

# Editions of a transcript differ in names, codes and some spellings, so they are known by their
# speech: by sharing many of the utterances that are too long to be said by just anyone.
_LONG_UTTERANCE = 5
_SHARED = 0.3
_ENOUGH_UTTERANCES = 3
#: Editions also differ a little in the age, in months, and in which day's tapes a file holds.
_SAME_AGE = 0.1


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
    own = cached("editions", key, lambda: _editions(main, corpus))
    if own[corpus.ages <= last].all():
        raise NoSpeechError(
            "corpus.background: at these ages it has only the child's own transcripts. Name one "
            "with other children, or leave the key out."
        )
    return select(corpus, where, roles, max_age=last, without=own)


def _editions(main: Selection, other: Corpus) -> Array:
    """Which recordings of the other corpus are among the child's own."""
    corpus = main.corpus
    utterances, _ = corpus.utterances(main.recordings)
    known = np.unique(corpus.signatures[utterances])
    hashes, owners = other.signatures, np.arange(len(other.sizes)).repeat(other.sizes)
    shared = known[known.searchsorted(hashes).clip(max=len(known) - 1)] == hashes
    long = other.lengths >= _LONG_UTTERANCE
    size = len(other.sizes)
    long_shared = np.bincount(owners[long & shared], minlength=size)
    alike = long_shared >= np.maximum(_SHARED * np.bincount(owners[long], minlength=size), 1)
    gaps = np.abs(other.ages[:, None] - np.unique(corpus.ages[main.recordings])).min(1)
    identical = np.bincount(owners[shared], minlength=size) == other.sizes
    # Other families read the same books, but seldom at the same age or for most of a session.
    most = 2 * long_shared >= np.bincount(owners[long], minlength=size)
    found = alike & (long_shared >= _ENOUGH_UTTERANCES) & (most | (gaps <= 1))
    found |= identical & (gaps <= _SAME_AGE) & (other.sizes > 0)
    labels = np.array([one.label.casefold() for one in other.recordings])
    same_child = np.isin(labels, [*labels[found], *map(str.casefold, main.children)])
    result: Array = found | (same_child & (gaps <= _SAME_AGE))
    return result
