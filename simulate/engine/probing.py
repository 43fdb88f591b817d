"""Putting probes to a learner."""

from collections.abc import Sequence

from wuglet.agents.grammar.grammar import Grammar, Production
from wuglet.corpora.probes import Probe


def answer(grammar: Grammar, probes: Sequence[Probe]) -> list[Production]:
    forms, links = grammar.learner.forms, grammar.learner.links()
    wanted = {base.spelling for probe in probes if probe.morpheme for base, _ in probe.models}
    linked = {
        (forms[base], forms[derived])
        for base, derived in zip(links.base.tolist(), links.derived.tolist(), strict=True)
        if forms[base].spelling in wanted
    }
    answers = []
    for probe in probes:
        model = next((pair for pair in probe.models if not probe.morpheme or pair in linked), None)
        if model is None:
            answers.append(Production(None, "no example of this morpheme linked yet"))
        else:
            answers.append(grammar.inflect(probe.stem.sounds, model[0].sounds, model[1].sounds))
    return answers
