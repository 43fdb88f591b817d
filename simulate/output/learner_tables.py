"""The tables that tell what a learner did and what it holds at the end."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from wuglet.agents.child.explanation import pair_verdicts, rule_verdicts
from wuglet.agents.child.learner import ChildLearner
from wuglet.agents.grammar.grammar import Grammar
from wuglet.agents.interface import WHOLE, Transform
from wuglet.analysis.tables import Table, from_rows
from wuglet.corpora.probes import Probe
from wuglet.corpora.pronunciation import EMPTY_AFFIX, Units
from wuglet.simulate.engine.recorder import Recorder

_NAME = ("side", "s1", "s2")
_EXAMPLES = 3
_EXEMPLARY = 0.99


class LearnerTables:
    def __init__(self, grammar: Grammar, recorder: Recorder, units: Units) -> None:
        self.grammar, self.learner, self.recorder, self.units = (
            grammar,
            grammar.learner,
            recorder,
            units,
        )
        self.words = [form.spelling for form in self.learner.forms]
        self.links = grammar.links()
        counts = self.learner.lexicon.counts
        # By transform, the surest and most often heard first: those are the best examples.
        doubtful = self.links.confidence < _EXEMPLARY
        rarer = np.minimum(counts[self.links.base], counts[self.links.derived])
        last = np.where(self.links.transform == WHOLE, len(recorder.held[-1]), self.links.transform)
        self.links = self.links.where(
            np.lexsort((self.links.base, self.links.derived, -rarer, doubtful, last))
        )

    def all(self, probes: Sequence[Probe]) -> dict[str, Table]:
        """`wugs` lists `probes`, which must be the first of those that were put."""
        tables = {
            "events": self.events(),
            "transforms": self.transforms(),
            "pairs": self.pairs(),
            "trajectory": self.trajectory(),
            "wugs": self.wugs(probes),
            "affixes": self.affixes(),
            "allomorphy": self.allomorphy(),
            "induced_morphemes": self.induced_morphemes(),
            "paradigms": self.paradigms(),
        }
        if isinstance(self.learner, ChildLearner):
            tables |= {
                "evidence": self.evidence(self.learner),
                "hypotheses": self.hypotheses(self.learner),
            }
        return tables

    def name(self, transform: Transform) -> tuple[str, str, str]:
        return transform.side, self.units.write(transform.s1), self.units.write(transform.s2)

    def _when(self, step: int) -> tuple[float, int]:
        row = self.recorder.trajectory[step]
        return row["age_months"], row["tokens_heard"]

    def _spell(self, base: Iterable[int], derived: Iterable[int]) -> list[str]:
        return [f"{self.words[a]}/{self.words[b]}" for a, b in zip(base, derived, strict=True)]

    def events(self) -> Table:
        rows = [
            (*self._when(step), event, *self.name(self.recorder.transforms[number]), size)
            for step, event, number, size in self.recorder.events
        ]
        return from_rows(("age_months", "tokens_heard", "event", *_NAME, "n_pairs"), rows)

    def transforms(self) -> Table:
        adopted = {
            number: step for step, event, number, _ in self.recorder.events if event == "adopted"
        }
        order = {number: at for at, (_, _, number, _) in enumerate(self.recorder.events)}
        held, rows = self.recorder.held[-1], []
        for rank, number in enumerate(sorted(held, key=order.__getitem__), 1):
            own = self.links.where(self.links.transform == held.index(number))
            examples = " ".join(self._spell(own.base[:_EXAMPLES], own.derived[:_EXAMPLES]))
            name = self.name(self.recorder.transforms[number])
            rows.append((rank, *name, *self._when(adopted[number]), len(own.base), examples))
        return from_rows(
            ("rank", *_NAME, "age_months", "tokens_heard", "n_pairs", "examples"), rows
        )

    def pairs(self) -> Table:
        names = [*map(self.name, self.learner.transforms()), ("whole", EMPTY_AFFIX, EMPTY_AFFIX)]
        rows = [
            (self.words[base], self.words[derived], *names[transform], confidence)
            for base, derived, transform, confidence in zip(
                *(c.tolist() for c in self.links), strict=True
            )
        ]
        return from_rows(("base", "derived", *_NAME, "confidence"), rows)

    def trajectory(self) -> Table:
        rows = self.recorder.trajectory
        return {name: [row.get(name) for row in rows] for name in rows[-1]}

    def wugs(self, probes: Sequence[Probe]) -> Table:
        asked = [
            (p.stem.spelling, *(form.spelling for form in p.models[0]), p.morpheme) for p in probes
        ]
        rows = [
            (
                age,
                *question[:3],
                self.units.write(sounds) if sounds else "",
                tokens,
                how,
                question[3],
            )
            for age, tokens, answers in self.recorder.sittings
            for question, (sounds, how) in zip(asked, answers, strict=False)
        ]
        columns = (
            "age_months",
            "stem",
            "like_base",
            "like_derived",
            "produced",
            "tokens_heard",
            "how",
            "morpheme",
        )
        return from_rows(columns, rows)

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

    def evidence(self, learner: ChildLearner) -> Table:
        """Every pair that a held transform could explain, accepted or refused, and why."""
        pairs, rows = learner.pairs, []
        for code, transform, inverted in learner.held:
            own = np.flatnonzero(pairs.code == code)
            sides = (pairs.derived, pairs.base) if inverted else (pairs.base, pairs.derived)
            name = self.name(transform)
            base, derived = (side[own].tolist() for side in sides)
            rows += [
                (self.words[a], self.words[b], *name, n)
                for a, b, n in zip(base, derived, own.tolist(), strict=True)
            ]
        table = from_rows(("base", "derived", *_NAME, "row"), rows)
        order = np.array(table.pop("row"), int)
        columns = {
            "verdict": np.array(pair_verdicts(learner)),
            "confidence": pairs.confidence,
            "similarity": pairs.similarity,
        }
        return table | {
            name: values[order].tolist() for name, values in (columns | learner.parts).items()
        }

    def hypotheses(self, learner: ChildLearner) -> Table:
        rules = sorted(
            rule_verdicts(learner),
            key=lambda rule: (-rule["linked"], -rule["new_stems"], rule["transform"]),
        )
        columns = ("verdict", "pairs", "linked", "reliability", "new_stems", "new_stems_needed")
        return from_rows(
            (*_NAME, *columns), [(*self.name(r["transform"]), *map(r.get, columns)) for r in rules]
        )
