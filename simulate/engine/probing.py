"""Putting probes to a learner."""

from collections.abc import Sequence

from wuglet.agents.production import Production, Question, Speaker
from wuglet.corpora.probes import Probe


def answer(speaker: Speaker, probes: Sequence[Probe]) -> list[Production]:
    paradigms = speaker.paradigms
    lexemes = dict(zip(paradigms.forms, paradigms.lexeme.tolist(), strict=True))
    answers = []
    for probe in probes:
        model = next(
            (
                (base, derived)
                for base, derived in probe.models
                if not probe.morpheme or lexemes.get(base, -1) == lexemes.get(derived)
            ),
            None,
        )
        if model is None:
            answers.append(Production(None, "no example of this morpheme linked yet", 0.0))
        else:
            answers += speaker.answer([Question(probe.stem, *model)])
    return answers
