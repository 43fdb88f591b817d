"""Choosing the child, the speakers and the ages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from wuglet.corpora.arrays import Array
from wuglet.corpora.corpus import FLAWS, Corpus
from wuglet.corpora.errors import InputError
from wuglet.corpora.readers.transcript import Recording, Skips
from wuglet.corpora.roles import ADULT_ROLES, role_named

_CHOICES_SHOWN = 60


@dataclass
class Selection:
    """Some of a corpus's recordings, and the roles that are heard in them."""

    corpus: Corpus
    recordings: Array
    roles: set[str]
    skips: Skips

    @property
    def chosen(self) -> list[Recording]:
        return [self.corpus.recordings[number] for number in self.recordings]

    @property
    def children(self) -> list[str]:
        return _labels(self.chosen)

    @property
    def language(self) -> str:
        """The language of most recordings; empty if they do not say."""
        return Counter(recording.language for recording in self.chosen).most_common(1)[0][0]

    def heard(self) -> tuple[Array, Array]:
        """The utterances heard, and each one's place among the chosen recordings."""
        return self.corpus.utterances(self.recordings, self.roles)


def _fold(text: str) -> str:
    return normalize("NFC", text).casefold().replace("_", " ").strip()


def _labels(recordings: Sequence[Recording]) -> list[str]:
    labels = [f"{recording.corpus}/{recording.child}" for recording in recordings]
    return [label for _, label in sorted({_fold(label): label for label in labels[::-1]}.items())]


def _of_child(corpus: Corpus, child: str, where: str) -> Array:
    wanted = _fold(child)
    matches = [
        wanted in (_fold(recording.child), _fold(f"{recording.corpus}/{recording.child}"))
        for recording in corpus.recordings
    ]
    found = _labels([one for one, match in zip(corpus.recordings, matches, strict=True) if match])
    if len(found) == 1:
        return np.array(matches)
    choices = found or _labels(corpus.recordings)
    listed = ", ".join(choices[:_CHOICES_SHOWN])
    if len(choices) > _CHOICES_SHOWN:
        listed += f" and {len(choices) - _CHOICES_SHOWN} more"
    problem = f"several children are called '{child}'" if found else f"no child '{child}'"
    raise InputError(f"corpus.child: {problem} in {where}. Choose from: {listed}.")


def select(
    corpus: Corpus,
    where: str,
    child: str | None = None,
    roles: Sequence[str] = ("adults",),
    min_age: float = 0,
    max_age: float = np.inf,
) -> Selection:
    """`roles` holds CHAT roles, `adults` or `all`. `where` names the corpus in messages."""
    skips = Skips(corpus.skips.counts.copy(), corpus.skips.names)
    ages = np.array([recording.age for recording in corpus.recordings])
    own = _of_child(corpus, child, where) if child else np.ones(len(ages), bool)
    in_range = (ages >= min_age) & (ages <= max_age)
    skips.add("transcripts of other children", count=(~own).sum())
    skips.add("transcripts outside the age range", count=(own & ~in_range).sum())
    if not (own & in_range).any():
        raise InputError(
            f"{where}: no speech between {min_age:g} and {max_age:g} months; the transcripts run "
            f"from {ages[own].min():.1f} to {ages[own].max():.1f}. Widen the age range."
        )
    recordings = np.flatnonzero(own & in_range)
    for flaw, count in zip(FLAWS, corpus.flaws[recordings].sum(0), strict=True):
        skips.add(flaw, count=count)
    selection = Selection(corpus, recordings, _roles(corpus, roles, where), skips)
    spoken = np.bincount(corpus.speakers[corpus.utterances(recordings)[0]])
    present = {role: count for role, count in zip(corpus.roles, spoken, strict=False) if count}
    for role in sorted(present.keys() - selection.roles):
        skips.add(f"utterances by a role not heard: {role}", count=present[role])
    if selection.roles.isdisjoint(present):
        raise InputError(
            f"{where}: no speech by {', '.join(roles)}. Set corpus.roles to some of its "
            f"speakers: {', '.join(sorted(present)) or 'there are none'}."
        )
    return selection


def _roles(corpus: Corpus, names: Sequence[str], where: str) -> set[str]:
    groups = {"adults": set(ADULT_ROLES), "all": set(corpus.roles)}
    roles = {role for name in names for role in groups.get(name.lower(), {role_named(name)})}
    if unknown := sorted(roles - ADULT_ROLES - set(corpus.roles)):
        raise InputError(
            f"corpus.roles: no speaker in {where} is '{unknown[0]}'. "
            f"Choose from: adults, all, {', '.join(sorted(filter(None, corpus.roles)))}."
        )
    return roles
