"""What the readers give, whatever the file format."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from wuglet.corpora.readers.main_tier import Line


class Address(NamedTuple):
    """Where a transcript is: in which file, in which document of a zip, and which of several."""

    file: int
    document: str
    part: int


class Child(NamedTuple):
    """A child as one transcript describes it. Dates are ordinals; what is not stated is empty."""

    code: str
    name: str
    age: float | None
    target: bool = True
    sex: str = ""
    birth: int | None = None
    id: str = ""


class Heading(NamedTuple):
    """What can be known of a transcript without parsing its speech."""

    name: str
    corpus: str
    #: The one that the transcript is mainly about comes first.
    children: list[Child]
    languages: tuple[str, ...]
    #: The roles of those who speak.
    roles: list[str]
    date: int | None = None
    #: Whether the file is named after a visitor or a parent, and so not after the child.
    named_after_adult: bool = False
    #: Whether it shares its file with others, which must then all be read to reach it.
    in_table: bool = False
    #: Whether its %mor items give a lemma and no suffixes, as childes-db's stems do.
    stems_only: bool = False


class Turn(NamedTuple):
    """An utterance, with the speaker's code and role."""

    speaker: tuple[str, str]
    line: Line
    mor: str = ""


class Unreadable(NamedTuple):
    """A line that is left out, and why."""

    reason: str
    number: int


UNBALANCED = "lines with a bracket left open"


class Transcript(NamedTuple):
    heading: Heading
    #: Where messages say that it is.
    location: str
    #: Parses the speech, which is most of the work.
    turns: Callable[[], Iterable[Turn | Unreadable]]
    #: Its text, if it is CHAT.
    chat: str = ""


@dataclass
class Skips:
    """What was left out, by reason, with the files or lines where those are known."""

    counts: Counter[str] = field(default_factory=Counter)
    names: dict[str, list[str]] = field(default_factory=dict)

    def add(self, reason: str, name: str | None = None, count: int = 1) -> None:
        if count:
            self.counts[reason] += int(count)
        if name is not None:
            self.names.setdefault(reason, []).append(name)

    def copy(self) -> "Skips":
        return Skips(self.counts.copy(), {why: [*names] for why, names in self.names.items()})
