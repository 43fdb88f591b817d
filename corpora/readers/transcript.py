"""What the readers give, whatever the file format."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Recording(NamedTuple):
    """Whose transcript it is. The language is an ISO 639-3 code, or empty when not given."""

    name: str
    corpus: str
    child: str
    age: float
    language: str


@dataclass
class Transcript:
    """A recording with one entry in each list for each utterance."""

    recording: Recording
    location: str
    #: The names in its own headers, which unlike a folder's name are the same in every copy.
    identity: str
    roles: list[str] = field(default_factory=list)
    tokens: list[list[str]] = field(default_factory=list)
    mor: list[str] = field(default_factory=list)
    #: Whether part of the utterance could not be transcribed.
    partial: list[bool] = field(default_factory=list)


@dataclass
class Skips:
    """What was left out, by reason, with the files where whole files were."""

    counts: Counter[str] = field(default_factory=Counter)
    names: dict[str, list[str]] = field(default_factory=dict)

    def add(self, reason: str, name: str | None = None, count: int = 1) -> None:
        if count:
            self.counts[reason] += int(count)
        if name is not None:
            self.names.setdefault(reason, []).append(name)
