"""The parameters of every learner and embedding. docs/configuration.md explains each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log
from typing import Any

from wuglet.agents.child.cues import CUES
from wuglet.corpora.arrays import Array


def within(default: Any, low: float, high: float = float("inf")) -> Any:
    """A field whose value, unless null, is checked against these bounds."""
    return field(default=default, metadata={"bounds": (low, high)})


def one_of(default: Any, *choices: str) -> Any:
    """A field whose value, or each of whose values, is checked against these choices."""
    if isinstance(default, list):
        return field(default_factory=default.copy, metadata={"choices": choices})
    return field(default=default, metadata={"choices": choices})


@dataclass
class GrammarSettings:
    min_pairs: int = within(3, 1)
    classes: int = within(12, 1, 100)
    class_frames: float = within(4.0, 0, 100)
    slot_likeness: float = within(0.8, 0, 2)
    slot_sounds: float = within(0.2, 0, 2)
    slot_corner: float = within(0.45, 0, 2)
    slot_overlap: float = within(0.15, 0, 1)
    inflection_reach: float = within(0.64, 0, 1)
    half_recall: float = within(3.0, 0.001)
    failure_rate: float = within(0.1, 0.001, 1)

    @property
    def uses_frames(self) -> bool:
        return True

    def recall(self, counts: Array) -> Array:
        """The chance that a form heard so often comes to mind."""
        return counts / (counts + self.half_recall)


@dataclass
class ChildSettings(GrammarSettings):
    _target_: str = "wuglet.agents.child.learner.ChildLearner"
    n_suffixes: int = within(50, 2, 1000)
    min_confidence: float = within(0.5, 0.01, 0.999)
    threshold: float | None = within(None, 0, 2)
    level: str = one_of("fine", "fine", "coarse")
    permitted: str | None = one_of(None, "static", "nonstatic")
    ignore: list[str] = one_of([], *CUES)
    growth: float = within(0.2, 0.001, 1)
    max_words: int | None = within(None, 1)
    memory_mb: float | None = within(None, 0.2)
    half_life: float | None = within(None, 0.1)
    attention: float = within(1.0, 0.001, 1)
    weights: dict[str, float] = field(
        default_factory=lambda: {n: c.weight for n, c in CUES.items()}
    )
    cues: dict[str, str] = field(default_factory=dict, metadata={"fixed": True})
    prior: float = within(-2.5, -20, 20)
    max_rarity: float = within(7.0, 0, 30)
    homonymy: float = within(0.05, 0.001, 1)
    novelty: float = within(0.2, 0, 10)
    shift_cost: float = within(5.0, 0, 100)
    max_ending: int = within(12, 1, 40)
    strays: float = within(0.06, 0, 1)
    rehearsal: float = within(0.25, 0, 1)
    review_growth: float = within(1.4, 1, 100)
    transform_cost: float = within(10.0, 0, 1000)
    short_stems: float = within(1.0, 0, 10)
    rhyme_cost: float = within(3.0, 0, 100)
    prefix_share: float = within(0.1, 0, 1)
    change_prior: float = within(-2.0, -20, 20)
    overlap_cost: float = within(4.0, 0, 100)
    irregularity: float = within(-3.3, -100, 20)
    suppletion: float = within(0.5, -100, 20)
    onset_credit: float = within(2.5, 0, 20)
    misfit_cost: float = within(7.0, 0, 100)
    collocate_cost: float = within(8.0, 0, 100)

    @property
    def uses_frames(self) -> bool:
        return bool(self.weight("frames"))

    @property
    def follows_paper(self) -> bool:
        return self.threshold is not None or self.permitted is not None

    def weight(self, cue: str) -> float:
        return 0.0 if cue in self.ignore else self.weights.get(cue, 1.0)

    @property
    def least_log_odds(self) -> float:
        return log(self.min_confidence / (1 - self.min_confidence))

    def problems(self) -> Iterator[str]:
        if self.level == "coarse" and self.threshold is None:
            yield "learner.level=coarse applies a threshold, so set learner.threshold too."
        if self.threshold is not None and not self.weight("meaning"):
            yield "learner.threshold is a test of meaning, which is ignored. Leave out one of them."


@dataclass
class BatchSettings:
    #: Learn afresh at each of these ages as well as at the end.
    ages: list[Any] = field(default_factory=list)
    min_count: int = within(2, 1)
    max_suffix: int = within(5, 1, 5)
    min_stem: int = within(3, 3)
    #: Take words that sound alike as one word, under its commonest spelling.
    merge_homophones: bool = True


@dataclass
class TenenbaumSettings(BatchSettings):
    _target_: str = "wuglet.agents.batch.tenenbaum.TenenbaumLearner"
    n_suffixes: int = within(50, 2, 1000)
    min_pairs: int = within(4, 1)
    threshold: float | None = within(0.95, 0, 2)
    level: str = one_of("fine", "fine", "coarse")
    permitted: str = one_of("nonstatic", "static", "nonstatic", "lignos")
    max_suffix: int = within(4, 1, 5)
    max_overlap: float = within(5.0, 0)
    #: Rank suffixes by the words that end in them, or only by those that leave a known word.
    rank_by: str = one_of("endings", "endings", "known_stems")


@dataclass
class SchoneSettings(BatchSettings):
    _target_: str = "wuglet.agents.batch.schone.SchoneLearner"
    min_count: int = within(1, 1)
    n_suffixes: int = within(200, 2, 1000)
    threshold: float = within(0.7, 0, 1)
    min_pairs: int = within(5, 1)
    random_words: int = within(200, 10, 10_000)
    subrules: bool = True
    merge_homophones: bool = False


@dataclass
class NoMeaningSettings:
    _target_: str = "wuglet.agents.meaning.base.Meaning"


@dataclass
class TrainedSettings:
    #: Train beforehand on this corpus or text, cut to `max_tokens`, and not on the input.
    corpus: Any = None
    max_tokens: int | None = within(None, 1)

    def problems(self) -> Iterator[str]:
        if self.max_tokens and not self.corpus:
            yield "embedding.max_tokens cuts embedding.corpus, so name that too."


@dataclass
class CountsSettings(TrainedSettings):
    _target_: str = "wuglet.agents.meaning.counts.CountsMeaning"
    window: int = within(8, 1, 1000)
    signature: int = within(128, 1, 4096)
    familiar: int = within(300, 1)
    dimensions: int = within(100, 1, 4096)
    max_contexts: int | None = within(None, 1)


@dataclass
class Word2VecSettings(TrainedSettings):
    _target_: str = "wuglet.agents.meaning.word2vec.Word2VecMeaning"
    window: int = within(10, 1, 1000)
    dimensions: int = within(64, 1, 4096)
    epochs: int = within(5, 1, 1000)


@dataclass
class LsaSettings(TrainedSettings):
    _target_: str = "wuglet.agents.meaning.lsa.LsaMeaning"
    window: int = within(50, 1, 1000)
    dimensions: int = within(300, 1, 4096)
    n_words: int = within(1000, 2, 10_000)


@dataclass
class PretrainedSettings:
    _target_: str = "wuglet.agents.meaning.pretrained.PretrainedMeaning"
    path: str | None = None

    def problems(self) -> Iterator[str]:
        if not self.path:
            yield "embedding=pretrained needs embedding.path, a GloVe or word2vec file."


SCHEMAS: dict[str, dict[str, Any]] = {
    "learner": {"child": ChildSettings, "tenenbaum": TenenbaumSettings, "schone": SchoneSettings},
    "embedding": {
        "counts": CountsSettings,
        "word2vec": Word2VecSettings,
        "lsa": LsaSettings,
        "pretrained": PretrainedSettings,
        "none": NoMeaningSettings,
    },
}
