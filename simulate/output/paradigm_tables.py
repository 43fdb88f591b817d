"""The tables of a learner's affixes, morphemes and paradigms."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from wuglet.agents.interface import WHOLE, Learner, Transform
from wuglet.analysis.tables import Table, from_rows
from wuglet.corpora.pronunciation import Units
from wuglet.simulate.output.model import Model

#: Each is made by the method of its name.
PARADIGM_TABLES = ("affixes", "allomorphy", "induced_morphemes", "paradigms")


def paradigm_tables(model: Model, learner: Learner) -> dict[str, Table]:
    tables = _ParadigmTables(model, learner)
    return {name: getattr(tables, name)() for name in PARADIGM_TABLES}


class _ParadigmTables:
    def __init__(self, model: Model, learner: Learner) -> None:
        self.grammar, self.learner = learner.grammar(), learner
        self.words, self.units = model.words, Units(model.units)
        links, counts = model.links, model.counts
        rarer = np.minimum(counts[links.base], counts[links.derived])
        place = np.where(links.transform == WHOLE, len(model.transforms), links.transform)
        order = (links.base, links.derived, -rarer, links.confidence < 0.99, place)
        self.links = links.where(np.lexsort(order))

    def name(self, transform: Transform) -> tuple[str, str, str]:
        return transform.side, self.units.write(transform.s1), self.units.write(transform.s2)

    def _spell(self, base: Iterable[int], derived: Iterable[int]) -> list[str]:
        return [f"{self.words[a]}/{self.words[b]}" for a, b in zip(base, derived, strict=True)]

    def affixes(self) -> Table:
        rows = []
        for number, affix in enumerate(self.grammar.affixes, 1):
            names = [self.name(allomorph) for allomorph in affix.allomorphs.values()]
            allomorphs = " ".join(s2 for _, _, s2 in names)
            rote = " ".join(self._spell(affix.rote, affix.rote.values()))
            counts = (affix.stems, affix.stems + affix.gaps, affix.exceptions)
            rows.append((number, *names[0][:2], allomorphs, *counts, affix.productive, rote))
        columns = (
            "affix",
            "side",
            "s1",
            "allomorphs",
            "stems",
            "items",
            "exceptions",
            "productive",
            "rote",
        )
        return from_rows(columns, rows)

    def allomorphy(self) -> Table:
        rows = [
            (number, sound, self.units.write(affix.allomorphs[place].s2), count)
            for number, affix in enumerate(self.grammar.affixes, 1)
            for (sound, place), count in sorted(affix.by_last_sound.items())
        ]
        return from_rows(("affix", "last_sound", "allomorph", "stems"), rows)

    def induced_morphemes(self) -> Table:
        numbers = {id(affix): number for number, affix in enumerate(self.grammar.affixes, 1)}
        rows = [
            (number, numbers[id(affix)], self.words[base], self.words[derived])
            for number, (affix, links) in enumerate(self.grammar.morphemes, 1)
            for base, derived in zip(links.base.tolist(), links.derived.tolist(), strict=True)
        ]
        return from_rows(("morpheme", "affix", "base", "derived"), rows)

    def paradigms(self) -> Table:
        forms: dict[int, list[str]] = defaultdict(list)
        for base, derived in zip(
            self.links.base.tolist(), self.links.derived.tolist(), strict=True
        ):
            forms[base].append(self.words[derived])
        rows = []
        for stem, heard, predicted in self.grammar.paradigms():
            affixes = (self.grammar.morphemes[number].affix for number in predicted)
            made = dict.fromkeys(
                affix.inflect(self.learner.forms[stem].sounds) for affix in affixes
            )
            paradigm = "+".join(str(number + 1) for number in sorted({*heard, *predicted}))
            unheard = " ".join(self.units.write(sounds) for sounds in made if sounds)
            rows.append((self.words[stem], f"m{paradigm}", " ".join(forms[stem]), unheard))
        return from_rows(("stem", "paradigm", "heard", "predicted"), rows)
