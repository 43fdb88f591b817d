"""Ages, which are months everywhere inside Wuglet."""

import re
from unicodedata import normalize

DAYS_PER_MONTH = 365.2425 / 12
ADULT_MONTHS = 18 * 12
_YEARS_MONTHS_DAYS = re.compile(r"(\d+);(\d*)(?:[.;,](\d*))?\.?")
_NUMBER = re.compile(r"\d+(?:[.,]\d*)?(?:e[+-]?\d{1,2})?")
_AMOUNT = r"(\d+(?:[.,]\d+)?)"
_WITH_UNITS = re.compile(
    rf"p?(?:{_AMOUNT}y(?:ears?|rs?)?,?)?(?:{_AMOUNT}m(?:onths?|os?)?,?)?"
    rf"(?:{_AMOUNT}w(?:eeks?|ks?)?,?)?(?:{_AMOUNT}d(?:ays?)?)?"
)


def _compact(text: str) -> str:
    return "".join(normalize("NFKC", text).lower().split())


def parse_age(text: str) -> float | None:
    """Read `2;6.15`, `2y 6m` or a plain number of months; None if it is none of these."""
    text = _compact(text)
    if match := _YEARS_MONTHS_DAYS.fullmatch(text):
        years, months, days = (int(part or 0) for part in match.groups())
        return 12 * years + months + days / 30
    if (match := _WITH_UNITS.fullmatch(text)) and any(match.groups()):
        amounts = (float((part or "0").replace(",", ".")) for part in match.groups())
        units = (12, 1, 7 / DAYS_PER_MONTH, 1 / DAYS_PER_MONTH)
        return sum(amount * unit for amount, unit in zip(amounts, units, strict=True))
    return float(text.replace(",", ".")) if is_plain_number(text) else None


def is_plain_number(text: str) -> bool:
    """Whether an age is written with nothing to show its unit."""
    return bool(_NUMBER.fullmatch(_compact(text)))


def format_age(months: float) -> str:
    """Write months as years;months."""
    return "{};{}".format(*divmod(int(months + 1e-9), 12))
