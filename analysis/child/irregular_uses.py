"""The child's uses of irregular verbs and nouns, right or overregularized."""

from collections import Counter

import numpy as np

from wuglet.analysis.english.irregular_forms import Attempt, attempt_in
from wuglet.analysis.english.surroundings import Context
from wuglet.analysis.mor.readings import Token
from wuglet.analysis.mor.token_uses import Usage
from wuglet.analysis.runs.tables import Table, from_rows
from wuglet.corpora.arrays import Array

ATTEMPT_COLUMNS = ("age_months", "slot", "lemma", "target", "said", "overregularized")


def _attempt(token: Token) -> Attempt | None:
    """An ending in parentheses was not said, so fall(ed) is no attempt."""
    if token.omitted or token.note.part:
        return None
    attempt = attempt_in(token.word, token.parts, token.corrected, token.note.errors)
    unmarked = attempt and (token.said == attempt.lemma or token.said[-1] != token.word[-1])
    return None if attempt and attempt.overregularized and unmarked else attempt


def irregular_uses(usage: Usage, utterance_ages: Array) -> tuple[Table, Table]:
    """Every overregularization, tallied by age; and each attempt that counts in Marcus's rate."""
    attempts = [_attempt(token) for token, _ in usage.uses]
    relevant = np.flatnonzero(np.array([one is not None for one in attempts])[usage.of_token])
    ages = utterance_ages.repeat(usage.lengths)[relevant]
    errors: Counter[tuple[float, str, str]] = Counter()
    rows = []
    for use, age in zip(usage.of_token[relevant].tolist(), ages.tolist(), strict=True):
        token, attempt = usage.uses[use].token, attempts[use]
        assert attempt
        if attempt.overregularized:
            errors[age, token.word, attempt.target] += 1
        participle = attempt.slot == "past" and token.context & Context.AFTER_AUXILIARY
        if attempt.countable and not participle:
            slot, lemma, target, overregularized = attempt
            rows.append((age, slot, lemma, target, token.word, overregularized))
    tallied = [(*error, count) for error, count in sorted(errors.items())]
    return (
        from_rows(("age_months", "word", "target", "count"), tallied),
        from_rows(ATTEMPT_COLUMNS, rows),
    )
