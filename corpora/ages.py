"""Ages, which are months everywhere inside Wuglet."""

import re

DAYS_PER_MONTH = 365.2425 / 12
ADULT_MONTHS = 18 * 12
_YEARS_MONTHS_DAYS = re.compile(r"(\d+);(\d*)(?:\.(\d*))?")
_NUMBER = re.compile(r"\d+(?:[.,]\d*)?(?:[eE][+-]?\d{1,2})?")


def parse_age(text: str) -> float | None:
    """Read `2;6.15` or a plain number of months; None if it is neither."""
    text = text.replace(" ", "")
    if match := _YEARS_MONTHS_DAYS.fullmatch(text):
        years, months, days = (int(part or 0) for part in match.groups())
        return 12 * years + months + days / 30
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def format_age(months: float) -> str:
    """Write months as years;months."""
    return "{};{}".format(*divmod(int(months + 1e-9), 12))
