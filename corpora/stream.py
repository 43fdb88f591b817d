"""What one learner will hear, in the order that it will hear it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wuglet.corpora.arrays import Array, offsets, spans
from wuglet.corpora.corpus import Corpus
from wuglet.corpora.disk.cache import digest
from wuglet.corpora.selection import Selection
from wuglet.corpora.speech import Sounds, Speech, WordForm


class Heard(NamedTuple):
    """For the analysis: the utterances heard of one corpus, in order."""

    corpus: Corpus
    utterances: Array


@dataclass
class Stream:
    """Utterances grouped in transcripts. A position is a number of utterances heard."""

    forms: list[WordForm]
    tokens: Array
    lengths: Array
    #: For each transcript, its age and the position at its end.
    ages: Array
    ends: Array
    #: For each word, how many tokens come before its first.
    debuts: Array
    #: Each corpus heard, with the numbers of its utterances in order.
    origins: list[tuple[Corpus, Array]]
    #: For each transcript, its corpus's place in `origins`.
    sources: Array

    @cached_property
    def tokens_before(self) -> Array:
        return offsets(self.lengths)

    def transcripts_until(self, age: float) -> int:
        return int(self.ages.searchsorted(age, "right"))

    def position_after(self, transcripts: int) -> int:
        return int(self.ends[transcripts - 1]) if transcripts else 0

    def age_at(self, position: int) -> float:
        """The age at which the last utterance before `position` was heard."""
        return float(self.ages[self.ends.searchsorted(position)])

    def types_at(self, position: int) -> int:
        return int(self.debuts.searchsorted(self.tokens_before[position]))

    def speech(self, start: int, stop: int) -> Speech:
        return Speech(
            self.tokens[self.tokens_before[start] : self.tokens_before[stop]],
            self.lengths[start:stop],
            self.forms[self.types_at(start) : self.types_at(stop)],
        )

    def heard_before(self, position: int) -> list[Heard]:
        sources = self.sources.repeat(np.diff(self.ends, prepend=0))[:position]
        found = []
        for number, (corpus, utterances) in enumerate(self.origins):
            if count := np.count_nonzero(sources == number):
                found.append(Heard(corpus, utterances[:count]))
        return found

    @cached_property
    def origins_key(self) -> str:
        """A digest of which utterances of which corpora are heard, and in what order."""
        parts = (part for corpus, heard in self.origins for part in (corpus.key, heard))
        return digest(self.sources, *parts)

    @cached_property
    def fingerprint(self) -> str:
        words = "\n".join(f"{word} {' '.join(sounds)}" for word, sounds in self.forms)
        return digest(words.encode(), self.tokens, self.lengths, self.ages, self.ends)


def build_stream(
    selections: Sequence[Selection],
    pronounce: Callable[[list[str]], list[Sounds]],
    order: str = "age",
    seed: int = 0,
) -> Stream:
    """Merge the selections' speech by age. The last is put in `order`; others are background."""
    numbers: dict[str, int] = {}
    parts, origins = [], []
    for selection in selections:
        corpus = selection.corpus
        utterances, sizes, ages = _arrange(
            selection, order if selection is selections[-1] else "age", seed
        )
        tokens = corpus.tokens_of(utterances)
        if numbers:
            renumber = [numbers.setdefault(word, len(numbers)) for word in corpus.words]
            tokens = np.array(renumber, np.int32)[tokens]
        else:
            numbers = {word: number for number, word in enumerate(corpus.words)}
        parts.append((tokens, corpus.lengths[utterances], sizes, ages))
        origins.append((corpus, utterances))
    tokens, lengths, sizes, ages = map(np.concatenate, zip(*parts, strict=True))
    sources = np.arange(len(parts)).repeat([len(part[3]) for part in parts])
    if (np.diff(ages) < 0).any():
        merged = np.argsort(ages, kind="stable")
        tokens = _reordered(tokens, offsets(lengths)[offsets(sizes)], merged)
        lengths = _reordered(lengths, offsets(sizes), merged)
        sizes, ages, sources = sizes[merged], ages[merged], sources[merged]
    debuts = np.full(len(numbers), len(tokens), np.int32)
    np.minimum.at(debuts, tokens, np.arange(len(tokens), dtype=np.int32))
    by_debut = np.argsort(debuts, kind="stable")
    heard = by_debut[: np.count_nonzero(debuts < len(tokens))]
    words = list(numbers)
    sounds = pronounce(words)
    forms = [WordForm(words[number], sounds[number]) for number in heard.tolist()]
    tokens = np.argsort(by_debut).astype(np.int32)[tokens]
    return Stream(
        forms,
        tokens,
        lengths,
        ages,
        np.cumsum(sizes),
        debuts[heard].astype(np.int64),
        origins,
        sources,
    )


def _reordered(values: Array, starts: Array, order: Array) -> Array:
    pieces = np.split(values, starts[1:-1])
    return np.concatenate([pieces[number] for number in order.tolist()])


def _arrange(selection: Selection, order: str, seed: int) -> tuple[Array, Array, Array]:
    """The utterances in order, and each transcript's number of them and its age."""
    utterances, places = selection.heard()
    ages = selection.corpus.ages[selection.recordings]
    sizes = np.bincount(places, minlength=len(ages))
    if order == "age":
        return utterances, sizes, ages
    random = np.random.default_rng(seed)
    if order == "resampled":
        drawn = np.sort(random.choice(np.flatnonzero(sizes), np.count_nonzero(sizes)))
        ages = ages[drawn]
    else:
        drawn = random.permutation(len(ages)) if order == "shuffled" else np.arange(len(ages))[::-1]
        # The child still grows older, and hears as much by each age as in the true order.
        slots = np.searchsorted(np.cumsum(sizes), offsets(sizes[drawn])[:-1] + sizes[drawn] / 2)
        ages = ages[slots]
    return utterances[spans(offsets(sizes)[drawn], sizes[drawn])], sizes[drawn], ages
