"""Ages in settings, which are months or years;months."""

from typing import Any

from wuglet.corpora.errors import InputError
from wuglet.corpora.terms.ages import (
    ADULT_MONTHS,
    DAYS_PER_MONTH,
    format_age,
    is_plain_number,
    parse_age,
)

#: Children are studied at these many years as often as at these many months.
_COULD_BE_YEARS = 12


def months(value: Any, key: str) -> float:
    age = parse_age(str(value))
    if age is None:
        raise InputError(
            f"{key}: cannot read the age '{value}'. Give months, or years;months: '2;6'."
        )
    return age


def refuse_doubtful(value: Any, key: str) -> None:
    """A bare number is months only where it can be nothing else."""
    if not is_plain_number(str(value)):
        return
    age = months(value, key)
    if 0 < age < _COULD_BE_YEARS:
        raise InputError(
            f"{key}: {value} could be years or months. Give years;months, as in "
            f"'{format_age(12 * age)}' or '{format_age(age)}'."
        )
    if age > ADULT_MONTHS:
        raise InputError(
            f"{key}: {value} months is no child's age. Give years;months: if it is days, "
            f"'{format_age(age / DAYS_PER_MONTH)}'."
        )
