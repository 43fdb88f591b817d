"""The child's own speech: MLU, Brown's stage, productive morphemes and overregularizations."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from wuglet.analysis.english.brown import MORPHEMES, STAGES, SUFFIX_RANKS, features, morpheme_count
from wuglet.analysis.tables import Table, from_rows
from wuglet.analysis.usage import Usage, Use, usage_in
from wuglet.corpora.arrays import Array, offsets
from wuglet.corpora.cache import cached, digest
from wuglet.corpora.roles import TARGET_CHILD
from wuglet.corpora.selection import Selection

#: A morpheme is productive once the child has used it with this many different words.
PRODUCTIVE_TYPES = 10
#: MLU is averaged over the latest transcripts that together have this many utterances.
SMOOTHING_UTTERANCES = 500
#: Brown's sample size; no stage is given on less.
MIN_UTTERANCES = 100
_ON_HOST = {*SUFFIX_RANKS, "past_irregular"}


def child_speech(selection: Selection) -> dict[str, Table]:
    """The tables child_mlu, child_morphemes and child_errors; none if the child has no %mor."""
    key = digest(selection.corpus.key, selection.recordings.tobytes())
    tables: dict[str, Table] = cached("child", key, lambda: _measure(selection))
    return tables


def _measure(selection: Selection) -> dict[str, Table]:
    corpus = selection.corpus
    utterances, transcripts = corpus.utterances(selection.recordings, {TARGET_CHILD})
    annotated = corpus.tags[corpus.first_tokens[utterances]] > 0
    if not annotated.any():
        return {}
    utterances, transcripts = utterances[annotated], transcripts[annotated]
    usage, lengths = usage_in(corpus, utterances), corpus.lengths[utterances]
    ages = np.array([recording.age for recording in selection.chosen])
    per_use = np.array([morpheme_count(use.word, use.parts) for use in usage.uses])
    morphemes = np.add.reduceat(per_use[usage.of_token], offsets(lengths)[:-1])
    counted = ~corpus.partial[utterances] & (morphemes > 0)
    sizes = np.bincount(transcripts[counted], minlength=len(ages))
    totals = np.bincount(transcripts[counted], morphemes[counted], len(ages))
    token_ages = ages[transcripts].repeat(lengths)
    return {
        "child_mlu": _stages([one.name for one in selection.chosen], ages, sizes, totals),
        "child_morphemes": _productive_ages(usage, lengths, token_ages),
        "child_errors": _overregularizations(usage, token_ages, _irregular_lemmas(selection)),
    }


def _stages(names: list[str], ages: Array, sizes: Array, totals: Array) -> Table:
    """The stage follows the highest smoothed MLU so far: it never falls, and never looks ahead."""
    rows, highest = [], 0.0
    utterances, morphemes = offsets(sizes), np.r_[0, totals.cumsum()]
    for n in np.flatnonzero(sizes).tolist():
        first = max(
            utterances.searchsorted(utterances[n + 1] - SMOOTHING_UTTERANCES, "right") - 1, 0
        )
        sample = utterances[n + 1] - utterances[first]
        smoothed = float((morphemes[n + 1] - morphemes[first]) / sample)
        highest = max(highest, smoothed * (sample >= MIN_UTTERANCES))
        stage = [name for name, start in STAGES.items() if highest >= start][-1]
        rows.append(
            (names[n], float(ages[n]), int(sizes[n]), float(totals[n] / sizes[n]), smoothed, stage)
        )
    return from_rows(
        ("transcript", "age_months", "utterances", "mlu", "mlu_smoothed", "stage"), rows
    )


def _productive_ages(usage: Usage, lengths: Array, token_ages: Array) -> Table:
    """A suffix's partner is its own word. A free morpheme's is the next word."""
    next_use = np.roll(usage.of_token, -1)
    next_use[offsets(lengths)[1:] - 1] = -1
    partners: dict[str, dict[str, float]] = defaultdict(dict)
    tokens: Counter[str] = Counter()
    relevant = np.flatnonzero(np.array([bool(use.morphemes) for use in usage.uses])[usage.of_token])
    for own, following, age in zip(
        *(a[relevant].tolist() for a in (usage.of_token, next_use, token_ages)), strict=True
    ):
        use = usage.uses[own]
        for morpheme in use.morphemes:
            on_host = morpheme in _ON_HOST and use.parts[0].lemma != "be"
            partner = use.word if on_host else usage.uses[following].word if following >= 0 else ""
            partners[morpheme].setdefault(partner, age)
            tokens[morpheme] += 1
    rows = []
    for morpheme in MORPHEMES:
        ages = list(partners[morpheme].values())
        productive = ages[PRODUCTIVE_TYPES - 1] if len(ages) >= PRODUCTIVE_TYPES else None
        rows.append((morpheme, productive, ages[0] if ages else None, len(ages), tokens[morpheme]))
    return from_rows(("morpheme", "age_months", "first_use_months", "types", "tokens"), rows)


def _marked(use: Use) -> str | None:
    """The regular ending that the use's past tense or plural would have."""
    marks = features(use.parts[0]) if len(use.parts) == 1 else set()
    if "PAST" in marks and "PART" not in marks:
        return "ed"
    return "s" if marks & {"PL", "PLUR"} and use.parts[0].pos in ("n", "noun") else None


def _irregular_lemmas(selection: Selection) -> dict[tuple[str, str], str]:
    """The form that adults mostly use for each lemma's past or plural, where it is irregular."""
    usage = usage_in(selection.corpus, selection.heard()[0])
    forms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for use, count in zip(usage.uses, usage.counts.tolist(), strict=True):
        if ending := _marked(use):
            forms[use.parts[0].lemma, ending][use.word] += count
    usual = {key: tally.most_common(1)[0] for key, tally in forms.items()}
    return {key: form for key, (form, n) in usual.items() if not form.endswith(key[1]) and n > 1}


def _overregularizations(
    usage: Usage, token_ages: Array, irregular: dict[tuple[str, str], str]
) -> Table:
    rows: list[tuple[Any, ...]] = []
    for number, use in enumerate(usage.uses):
        ending = _marked(use)
        target = irregular.get((use.parts[0].lemma, ending)) if ending else None
        if ending and target and use.word.endswith(ending) and use.word != use.parts[0].lemma:
            ages = Counter(token_ages[usage.of_token == number].tolist())
            rows += [(age, use.word, target, count) for age, count in ages.items()]
    return from_rows(("age_months", "word", "target", "count"), sorted(rows))
