"""Ages from file names, and ages that look like slips. A slip is named, and never corrected."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import PurePosixPath
from statistics import median

from wuglet.corpora.children.appearance import BIRTH_TOLERANCE, Appearance, births
from wuglet.corpora.terms.ages import ADULT_MONTHS, DAYS_PER_MONTH, format_age

_YYMMDD = re.compile(r"([01]\d)(0\d|1[0-3])([0-2]\d|3[01])(?:\D.*)?")
_NAME_TOLERANCE_MONTHS = 1.5
#: An age is far from a child's others if it is off by more than this, and by more than they span.
_FAR_MONTHS = 12
_ENOUGH_AGES = 3


def age_in_name(path: PurePosixPath, recorded: int | None) -> float | None:
    """TalkBank names a file after the child's age, as YYMMDD; others name it after the date."""
    if not (match := _YYMMDD.fullmatch(path.stem)):
        return None
    if (
        recorded
        and path.stem[:6] in date.fromordinal(recorded).strftime("%y%m%d %d%m%y %m%d%y").split()
    ):
        return None
    years, months, days = map(int, match.groups())
    age = 12 * years + months + days / 30
    return age if age < ADULT_MONTHS else None


def names_give_ages(pairs: Sequence[tuple[float, float]]) -> bool:
    """Whether a folder's names are ages, given pairs of an age so read and the age stated."""
    return 2 * sum(abs(a - b) <= _NAME_TOLERANCE_MONTHS for a, b in pairs) >= len(pairs)


def doubts(own: Sequence[Appearance]) -> dict[Appearance, str]:
    """What is odd about any of one child's ages."""
    birth = _birth(own)
    # Where the dates can be trusted they settle it, however long a gap there is.
    found = {
        one: why
        for one, why in _far_from_others(own).items()
        if birth is None or one.heading.date is None
    }
    found |= _against_names(own) | ({} if birth is None else _against_dates(own, birth))
    found |= {one: "is an adult's" for one in own if one.age >= ADULT_MONTHS}
    return {one: f"the age {format_age(one.age)} {why}" for one, why in found.items()}


def _far_from_others(own: Sequence[Appearance]) -> dict[Appearance, str]:
    ages = sorted({one.age for one in own})
    found: dict[Appearance, str] = {}
    if len(ages) > _ENOUGH_AGES:
        for age, rest in ((ages[0], ages[1:]), (ages[-1], ages[:-1])):
            gap = min(abs(age - other) for other in rest)
            if gap > max(_FAR_MONTHS, min(rest[-1] - rest[0], 3 * _FAR_MONTHS)):
                span = f"{format_age(rest[0])} to {format_age(rest[-1])}"
                found |= {
                    one: f"is far from the child's others, {span}" for one in own if one.age == age
                }
    return found


def _against_names(own: Sequence[Appearance]) -> dict[Appearance, str]:
    named = {
        one: age
        for one in own
        if (age := age_in_name(one.path, one.heading.date)) is not None
        and one.child.code == one.heading.children[0].code
    }
    if len(named) > 1 and not names_give_ages([(age, one.age) for one, age in named.items()]):
        return {}
    return {
        one: f"is at odds with the file's name, which says {format_age(age)}"
        for one, age in named.items()
        if abs(age - one.age) > _NAME_TOLERANCE_MONTHS
    }


def _birth(own: Sequence[Appearance]) -> float | None:
    """The birth that is stated, or that most dates and ages agree on."""
    born = births(own)
    if len(born) < _ENOUGH_AGES and not any(one.child.birth for one in own):
        return None
    usual = median(born)
    agreeing = sum(abs(birth - usual) <= BIRTH_TOLERANCE for birth in born)
    return usual if 2 * agreeing > len(born) else None


def _against_dates(own: Sequence[Appearance], usual: float) -> dict[Appearance, str]:
    found = {}
    for one in own:
        if one.heading.date is not None:
            months = (one.heading.date - (one.child.birth or usual)) / DAYS_PER_MONTH
            if abs(months - one.age) * DAYS_PER_MONTH > BIRTH_TOLERANCE:
                implied = format_age(months) if months >= 0 else "a time before birth"
                found[one] = f"is at odds with the dates, which give {implied}"
    return found
