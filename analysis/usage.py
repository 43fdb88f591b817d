"""How words were used, according to %mor: the distinct uses, and each token's use."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wuglet.analysis.english.brown import Context, is_participle, is_verbal, morphemes_in
from wuglet.corpora.arrays import Array, offsets
from wuglet.corpora.corpus import Corpus
from wuglet.corpora.readers.mor import MorWord, is_ud_style, parse_item


class Use(NamedTuple):
    word: str
    parts: list[MorWord]
    ud_style: bool
    morphemes: list[str]


@dataclass
class Usage:
    uses: list[Use]
    #: For each token, its place in `uses`; for each use, its first token and its count.
    of_token: Array
    firsts: Array
    counts: Array


def usage_in(corpus: Corpus, utterances: Array) -> Usage:
    positions = corpus.positions(utterances)
    words, tags, lengths = (
        corpus.tokens[positions],
        corpus.tags[positions],
        corpus.lengths[utterances],
    )
    items = {tag: parse_item(corpus.mor_items[tag]) for tag in [0, *np.unique(tags).tolist()]}
    ud_style = _in_ud_transcript(corpus)[utterances].repeat(lengths)
    is_be = np.array(["|be" in item for item in corpus.mor_items])[tags]
    at_edge = np.zeros(len(words), bool)
    at_edge[offsets(lengths)[:-1]] = at_edge[offsets(lengths)[1:] - 1] = True
    participle = _participle_follows(items, tags, lengths)
    keys = (words.astype(np.int64) << 32 | tags) << 3 | ud_style << 2
    keys |= (participle & is_be) << 1 | (at_edge & is_be)
    distinct = np.unique(keys, sorted=True)
    of_token = distinct.searchsorted(keys)
    firsts = np.full(len(distinct), len(keys))
    np.minimum.at(firsts, of_token, np.arange(len(keys)))
    uses = []
    for key in distinct.tolist():
        word, parts, ud = corpus.words[key >> 35], items[key >> 3 & 0xFFFFFFFF], bool(key & 4)
        context = Context(bool(key & 2), bool(key & 1))
        uses.append(Use(word, parts, ud, morphemes_in(word, parts, context)))
    return Usage(uses, of_token, firsts, np.bincount(of_token, minlength=len(uses)))


def _in_ud_transcript(corpus: Corpus) -> Array:
    """For each utterance, whether its transcript's %mor is in the UD style."""
    marked = np.flatnonzero(np.array(list(map(is_ud_style, corpus.mor_items)))[corpus.tags])
    before = marked.searchsorted(corpus.first_tokens[corpus.first_utterances])
    return (np.diff(before) > 0).repeat(corpus.sizes)


def _participle_follows(items: dict[int, list[MorWord]], tags: Array, lengths: Array) -> Array:
    """For each token, whether the next verb of its utterance is a participle."""
    verbal, participles = np.zeros((2, max(items) + 1), bool)
    for tag, parts in items.items():
        verbal[tag] = any(map(is_verbal, parts))
        participles[tag] = bool(parts) and is_participle(parts[0])
    verbs = np.flatnonzero(verbal[tags])
    owners = offsets(lengths).searchsorted(verbs, "right")
    follows = np.zeros(len(tags), bool)
    follows[verbs[:-1]] = participles[tags[verbs[1:]]] & (owners[1:] == owners[:-1])
    return follows
