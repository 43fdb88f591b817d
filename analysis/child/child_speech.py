"""The child's own speech: MLU, the morphemes acquired, and the uses of irregular forms."""

import numpy as np

from wuglet.analysis.child.irregular_uses import irregular_uses
from wuglet.analysis.child.mastery import mastery_table
from wuglet.analysis.child.mlu import mlu_table
from wuglet.analysis.mor.readings import MIN_COVERAGE, RULES_VERSION
from wuglet.analysis.mor.token_uses import Usage, usage_in
from wuglet.analysis.runs.tables import Table
from wuglet.corpora.arrays import Array, offsets
from wuglet.corpora.disk.cache import cached, digest
from wuglet.corpora.selection import Selection
from wuglet.corpora.terms.roles import TARGET_CHILD


def child_speech(selection: Selection, english: bool = True) -> dict[str, Table]:
    """The tables that the transcripts allow.

    child_mlu and child_morphemes need %mor. child_errors, and child_attempts without the model's
    side, need English. child_left_out counts what was not used.
    """
    key = digest(RULES_VERSION, selection.corpus.key, selection.recordings.tobytes(), english)
    tables: dict[str, Table] = cached("child", key, lambda: _measure(selection, english))
    return tables


def _measure(selection: Selection, english: bool) -> dict[str, Table]:
    corpus, markup = selection.corpus, selection.corpus.markup
    utterances, transcripts = corpus.utterances(selection.recordings, {TARGET_CHILD})
    marked = np.array([bool(note.marks) for note in markup.utterance_notes])
    echoed = marked[markup.remarks[utterances]]
    if echoed.all():
        return {}
    utterances, transcripts = utterances[~echoed], transcripts[~echoed]
    ages = np.array([recording.age for recording in selection.chosen])
    tables: dict[str, Table] = {}
    left_out = {"marked imitations, routines and self-repetitions": echoed.sum()}
    if english:
        usage = usage_in(corpus, utterances, english)
        tables["child_errors"], tables["child_attempts"] = irregular_uses(usage, ages[transcripts])
    annotated = (markup.tags[corpus.first_tokens[utterances]] > 0) & (not selection.stems_only)
    if annotated.any():
        utterances, transcripts = utterances[annotated], transcripts[annotated]
        usage = usage_in(corpus, utterances, english, omissions=True)
        morphemes, words = _lengths(usage)
        counted = ~markup.partial[utterances] & (morphemes > 0)
        names = [recording.name for recording in selection.chosen]
        tables["child_mlu"] = mlu_table(
            names, ages, transcripts[counted], morphemes[counted], words[counted], english
        )
        if annotated.mean() >= MIN_COVERAGE:
            tables["child_morphemes"] = mastery_table(usage, ages[transcripts], english)
        left_out["utterances with no %mor, for MLU and morphemes"] = (~annotated).sum()
        left_out["partly transcribed utterances and mere fillers, for MLU"] = (~counted).sum()
    counts = list(map(int, left_out.values()))
    return tables | {"child_left_out": {"what": list(left_out), "count": counts}}


def _lengths(usage: Usage) -> tuple[Array, Array]:
    """Each utterance's length in morphemes, and in words."""
    lengths = np.array([reading.length for _, reading in usage.uses])[usage.of_token]
    starts = offsets(usage.lengths)[:-1]
    return np.add.reduceat(lengths, starts), np.add.reduceat(np.minimum(lengths, 1), starts)
