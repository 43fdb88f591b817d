"""A finished run in Python: its tables as DataFrames, and its learner to put questions to."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from wuglet.agents.child.explanation import explain_pair, explain_transform
from wuglet.agents.child.learner import ChildLearner
from wuglet.agents.grammar.grammar import Grammar
from wuglet.agents.interface import Learner, Transform
from wuglet.agents.meaning.pretrained import BorrowedMeaning
from wuglet.analysis.runs import Run
from wuglet.conf.schema import RunSettings
from wuglet.corpora.errors import InputError
from wuglet.corpora.probes import make_probes
from wuglet.corpora.pronunciation import EMPTY_AFFIX, Units, pronounce
from wuglet.corpora.storage import atomic
from wuglet.corpora.words import clean_word
from wuglet.simulate.engine.building import blank_meaning, build_learner
from wuglet.simulate.engine.probing import answer
from wuglet.simulate.output.checkpoint import load_checkpoint
from wuglet.simulate.settings.plan import from_saved

if TYPE_CHECKING:
    import pandas as pd
    from gensim.models import KeyedVectors


class Result:
    """Each table is an attribute: `result.transforms`, `result.pairs`, `result.trajectory`..."""

    def __init__(
        self, run: Run, grammar: Grammar, units: Units, settings: RunSettings, english: bool
    ):
        self.run, self.grammar, self.units, self.settings = run, grammar, units, settings
        self._pronounce = partial(
            pronounce, units=units, lexicon=settings.corpus.lexicon, english=english
        )

    @property
    def learner(self) -> Learner:
        return self.grammar.learner

    @property
    def summary(self) -> dict[str, Any]:
        return self.run.summary

    def __getattr__(self, name: str) -> "pd.DataFrame":
        if name == "run" or name not in self.run:
            raise AttributeError(f"this run has no table '{name}'")
        return self.run[name]

    def __getitem__(self, name: str) -> "pd.DataFrame":
        return self.run[name]

    def __contains__(self, name: str) -> bool:
        return name in self.run

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.run.names]

    def inflect(self, stem: str, like_base: str, like_derived: str) -> str | None:
        """Inflect a stem the way that one word becomes another. None means that it cannot yet."""
        inventory = {sound for form in self.learner.forms for sound in form.sounds}
        row = {"stem": stem, "like_base": like_base, "like_derived": like_derived}
        probes = make_probes([("inflect", row)], self.units, self._pronounce, inventory)
        sounds = answer(self.grammar, probes)[0].sounds
        return self.units.write(sounds) if sounds else None

    def why(self, first: str, second: str) -> dict[str, Any]:
        """The verdict on a pair of words, and each cue's part in its log odds."""
        words = []
        for word in (first, second):
            if (number := self.learner.lexicon.number(clean_word(word))) is None:
                return {"verdict": f"refused: the learner does not know '{word}'"}
            if not self.learner.forms[number].sounds:
                return {"verdict": f"refused: '{word}' has no pronunciation"}
            words.append(number)
        a, b = words
        if any(affix.rote.get(a) == b or affix.rote.get(b) == a for affix in self.grammar.affixes):
            return {"verdict": "accepted: kept by rote, where a regular form is missing"}
        return self._readable(explain_pair(self._online(), a, b))

    def why_transform(self, s1: str, s2: str, side: str = "suffix") -> dict[str, Any]:
        """The standing of a transform, written as in transforms.csv."""
        affixes = (() if text == EMPTY_AFFIX else self.units.read(text) for text in (s1, s2))
        return self._readable(explain_transform(self._online(), Transform.of(side, *affixes)))

    def _online(self) -> ChildLearner:
        if not isinstance(self.learner, ChildLearner):
            raise InputError("only learner=child weighs evidence, so only it can say why.")
        return self.learner

    def _readable(self, verdict: dict[str, Any]) -> dict[str, Any]:
        if transform := verdict.get("transform"):
            s1, s2 = map(self.units.write, transform[1:])
            verdict["transform"] = f"{transform.side} ({s1}, {s2})"
        return verdict

    def vectors(self) -> "KeyedVectors":
        """The meanings of the words that have one."""
        from gensim.models import KeyedVectors

        words = np.flatnonzero(self.learner.lexicon.counts)
        self.learner.review()
        table = self.learner.meaning.vectors(words)
        known = table.any(1)
        vectors = KeyedVectors(table.shape[1])
        if known.any():
            vectors.add_vectors(
                [self.learner.forms[word].spelling for word in words[known]], table[known]
            )
        return vectors

    def export_vectors(self, path: Path) -> None:
        vectors = self.vectors()
        for rank, word in enumerate(vectors.index_to_key):
            vectors.set_vecattr(word, "count", len(vectors) - rank)
        with atomic(path) as draft:
            vectors.save_word2vec_format(str(draft))


def load_result(folder: Path) -> Result:
    """A saved run, finished or not. It needs none of the corpus's files."""
    saved = load_checkpoint(folder)
    plan, state = from_saved(saved["settings"]), saved["state"]
    settings = plan.settings
    meaning = blank_meaning(settings)
    if "source" in state["learner"]["meaning"]:
        meaning = BorrowedMeaning(meaning, [])
    learner = build_learner(settings, meaning)
    learner.restore(state["learner"])
    if done := state["processes"]["staging"]["done"]:
        plan.stages[done - 1].apply(learner)
    with threadpool_limits(1):
        learner.consolidate(closing=True)
        grammar = Grammar(learner)
    return Result(
        Run.open(folder, finished=False), grammar, Units(state["units"]), settings, state["english"]
    )
