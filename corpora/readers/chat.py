"""CHAT transcripts, read through pylangacq."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

import pylangacq

from wuglet.corpora import limits
from wuglet.corpora.ages import ADULT_MONTHS, DAYS_PER_MONTH, parse_age
from wuglet.corpora.errors import InputError
from wuglet.corpora.readers.sources import Document
from wuglet.corpora.readers.transcript import Recording, Skips, Transcript
from wuglet.corpora.roles import ADULT_ROLES, TARGET_CHILD, UNKNOWN, role_named

# pylangacq turns `goed [: went]` into `went`, but keeps what was said before `[:: went]`.
_ONE_WORD_REPLACEMENT = re.compile(r"\[: (?=[^\s\]]+\])")
_UNUSED_TIER = re.compile(r"\n%(?!mor:).*(?:\n[\t ].*)*")
_UNTRANSCRIBED = re.compile(r"\b(?:xxx?|yyy?|www)\b")
_NOT_NAMES = ADULT_ROLES | {TARGET_CHILD, UNKNOWN, "target", "child", "children", "transcripts"}


def is_chat(document: Document) -> bool:
    header = document.text.lstrip().startswith(("@UTF8", "@Begin"))
    return header or document.name.suffix.lower() == ".cha"


def read_chat(documents: Sequence[Document], skips: Skips) -> Iterator[Transcript]:
    # Strict parsing rejects most real files, and parsing %mor empties misaligned utterances.
    reader = pylangacq.CHAT.from_strs(
        [_prepare(document) for document in documents], strict=False, mor_tier=None, gra_tier=None
    )
    for document, headers, utterances, words in zip(
        documents,
        reader.headers(),
        reader.utterances(by_file=True),
        reader.words(by_utterance=True, by_file=True),
        strict=True,
    ):
        if not headers.participants:
            raise InputError(
                f"{document.location}: no @Participants header, so it is not a CHAT transcript "
                "or its speakers are unknown. Add the header or remove the file."
            )
        child = _target_child(headers)
        age = _age(child, headers) if child else None
        if child is None or age is None:
            skips.add("transcripts with no age for a target child", str(document.name))
            continue
        corpus = child.corpus or document.name.parts[0]
        name = "" if role_named(child.name) in _NOT_NAMES else child.name
        language = headers.languages[0].lower() if headers.languages else ""
        transcript = Transcript(
            Recording(str(document.name), corpus, name or _folder_name(document), age, language),
            document.location,
            identity=f"{child.corpus} {child.name} {headers.date}".casefold(),
            tokens=words,
        )
        roles = {person.code: _role(person, child, headers) for person in headers.participants}
        for utterance in utterances:
            if (speaker := utterance.participant) is not None:
                tiers = utterance.tiers or {}
                transcript.roles.append(roles.get(speaker, UNKNOWN))
                transcript.mor.append(tiers.get("%mor", ""))
                transcript.partial.append(bool(_UNTRANSCRIBED.search(tiers.get(speaker, ""))))
        yield transcript


def _prepare(document: Document) -> str:
    text = _ONE_WORD_REPLACEMENT.sub("[:: ", _UNUSED_TIER.sub("", document.text))
    longest = max(text.split("\n"), key=len)
    limits.check_limit(
        document.location,
        longest.count(" "),
        limits.MAX_UTTERANCE_WORDS,
        "words in one utterance",
        "Split the line.",
    )
    return text


def _target_child(headers: pylangacq.Headers) -> pylangacq.Participant | None:
    """The target child with an age, CHI before others; failing that, the only child."""
    people = headers.participants
    targets = [person for person in people if role_named(person.role) == TARGET_CHILD]
    if targets:
        return min(targets, key=lambda one: (_age(one, headers) is None, one.code != "CHI"))
    children = [person for person in people if role_named(person.role) == "child"]
    return children[0] if len(children) == 1 else None


def _age(person: pylangacq.Participant, headers: pylangacq.Headers) -> float | None:
    if person.age is not None:
        return parse_age(str(person.age))
    if (stated := parse_age(headers.other.get(f"Age of {person.code}", ""))) is not None:
        return stated
    if not (person.birth and headers.date):
        return None
    try:
        days = (headers.date - datetime.strptime(person.birth, "%d-%b-%Y").date()).days
    except ValueError:
        return None
    return days / DAYS_PER_MONTH if days >= 0 else None


def _role(
    person: pylangacq.Participant, child: pylangacq.Participant, headers: pylangacq.Headers
) -> str:
    if person.code == child.code:
        return TARGET_CHILD
    role = role_named(person.role)
    age = _age(person, headers) if role in ("relative", "visitor", "family_friend") else None
    return "child" if role == TARGET_CHILD or (age is not None and age < ADULT_MONTHS) else role


def _folder_name(document: Document) -> str:
    """The nearest folder that could be named after a child, unlike `father` or `24`."""
    folders = document.name.parts[:-1]
    names = [name for name in folders if name[0].isalpha() and role_named(name) not in _NOT_NAMES]
    return names[-1] if names else "child"
