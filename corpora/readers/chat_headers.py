"""The headers of a CHAT transcript: who is in it, how old they are, and in what language."""

import re
from collections.abc import Collection
from datetime import date, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from wuglet.corpora.readers.transcript import Child, Heading
from wuglet.corpora.terms.ages import ADULT_MONTHS, DAYS_PER_MONTH, parse_age
from wuglet.corpora.terms.languages import language_codes
from wuglet.corpora.terms.roles import CHILD, CHILD_ROLES, ROLES, TARGET_CHILD, UNKNOWN, role_named

_HEADER = re.compile(
    r"\n@(ID|Participants|Languages?|Date|(?:Age|Birth|Sex) of \S+?) *(?::|\t)"
    r"(.*(?:\n[\t ]+[^\s*@%].*)*)",
    re.IGNORECASE,
)
_ADULT_UNLESS_YOUNG = ("relative", "visitor", "family_friend")
# What transcribers write where a child has no name.
_NOT_NAMES = ROLES | {
    *("target", "subject", "participant", "unknown", "anonymous", "name", "childname", "xxx"),
    *("baby", "infant", "toddler", "niño", "niña", "enfant", "kind", "criança", "bambino"),
}


class Participant(NamedTuple):
    role: str
    corpus: str
    language: str
    person: Child


def read_headers(
    name: PurePosixPath, text: str, speakers: Collection[str]
) -> tuple[Heading, dict[str, str]] | None:
    """The heading and each code's role; None if nobody is declared."""
    headers: dict[str, list[str]] = {}
    for key, value in _HEADER.findall("\n" + text):
        headers.setdefault(key.upper(), []).append(" ".join(value.split()))
    first = {key: values[0] for key, values in headers.items()}
    recorded = _date(first.get("DATE", ""))
    people = _participants(headers, first, recorded)
    if not people:
        return None
    roles = {one.person.code: _role(one) for one in people}
    children = [one for one in people if one.role in (TARGET_CHILD, *CHILD_ROLES)]
    children.sort(key=lambda one: (not one.person.target, one.person.code != "CHI"))
    main = (children or people)[0]
    stem = name.stem.upper()
    heading = Heading(
        str(name),
        main.corpus or name.parts[0],
        [_without_file_label(one.person, name) for one in children],
        language_codes(first.get("LANGUAGES") or first.get("LANGUAGE") or main.language),
        sorted({roles.get(code, UNKNOWN) for code in speakers}),
        recorded,
        named_after_adult=any(
            stem[:3] == one.person.code or stem == one.person.name.upper()
            for one in people
            if one not in children
        ),
    )
    return heading, roles


def _without_file_label(child: Child, file: PurePosixPath) -> Child:
    """`P07_24m`, in `24m/07.cha`, names the transcript and not the child."""
    parts = {file.stem.lower(), file.parent.name.lower()}
    named = all(part in child.name.lower() and re.search(r"\d", part) for part in parts)
    return child._replace(name="") if named and len(parts) == 2 else child


def _participants(
    headers: dict[str, list[str]], first: dict[str, str], recorded: int | None
) -> list[Participant]:
    declared = {
        words[0].upper(): words[1:]
        for entry in re.split("[,;]", ",".join(headers.get("PARTICIPANTS", [])))
        if (words := re.sub(r"(?i)\btarget child\b", "Target_Child", entry).split())
    }
    ids = {
        fields[2].upper(): fields
        for line in reversed(headers.get("ID", []))
        if (fields := [field.strip() for field in line.split("|")] + [""] * 8)[2]
    }
    people = []
    for code in declared | dict(reversed(ids.items())):
        words = declared.get(code, [])
        language, corpus, _, stated_age, sex, _, _, stated_role, *_ = ids.get(code, [""] * 8)
        roles = [role_named(role) for role in (stated_role, *words[-1:]) if role]
        role = TARGET_CHILD if TARGET_CHILD in roles else (roles or [role_named(code)])[0]
        # A lone word after the code is the role, unless @ID gives another.
        named = words if len(words) == 1 and roles[-1] != role else words[:-1]
        parts = [part for word in named for part in word.split("_")]
        birth = _date(first.get(f"BIRTH OF {code}", ""))
        age = _age(stated_age or first.get(f"AGE OF {code}", ""), birth, recorded)
        person = Child(
            code,
            "_".join(part for part in parts if role_named(part) not in _NOT_NAMES),
            age,
            role == TARGET_CHILD,
            (sex or first.get(f"SEX OF {code}", ""))[:1].lower().strip("u?"),
            birth,
        )
        people.append(Participant(role, corpus, language, person))
    return people


def _role(participant: Participant) -> str:
    """The role of a speaker who is not the child studied."""
    role, age = participant.role, participant.person.age
    young = role in _ADULT_UNLESS_YOUNG and age is not None and age < ADULT_MONTHS
    return CHILD if young or role == TARGET_CHILD else role


def _age(stated: str, birth: int | None, recorded: int | None) -> float | None:
    # CHAT has no bare numbers, so the unit of one would be a guess.
    if not stated.replace(".", "").isdecimal() and (age := parse_age(stated)) is not None:
        return age
    if birth is None or recorded is None or recorded < birth:
        return None
    return (recorded - birth) / DAYS_PER_MONTH


def _date(text: str) -> int | None:
    try:
        day = (
            date.fromisoformat(text)
            if text[:4].isdecimal()
            else datetime.strptime(text, "%d-%b-%Y")
        )
    except ValueError:
        return None
    return day.toordinal()
