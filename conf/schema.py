"""The typed shape of a run's config. docs/configuration.md explains each key."""

from dataclasses import dataclass, field
from typing import Any

from hydra.core.config_store import ConfigStore
from omegaconf import MISSING

from wuglet.agents.settings import SCHEMAS, one_of, within
from wuglet.conf.analysis_section import AnalysisSettings
from wuglet.conf.corpus_section import CorpusSettings
from wuglet.conf.probes_section import ProbeSettings

#: The settings that name an input: one path, or a list of them.
PATH_KEYS = (
    *("corpus.path", "corpus.background", "corpus.lexicon", "corpus.children"),
    *("embedding.path", "embedding.corpus", "probes.path", "analysis.gold"),
)
#: The settings that hold an age or a list of them, which a run gets as months.
AGE_KEYS = ("corpus.min_age", "corpus.max_age", "stop_age", "learner.ages")
#: As `corpus.child`, this asks for a run for every child.
EACH = "each"
#: The schema of each built-in learner and embedding, by the `_target_` that runs store.
SCHEMA_OF = {kind._target_: kind for kinds in SCHEMAS.values() for kind in kinds.values()}


@dataclass
class RunSettings:
    corpus: CorpusSettings = field(default_factory=CorpusSettings)
    units: str | None = one_of(None, "phonemes", "ipa", "letters")
    learner: Any = MISSING
    embedding: Any = MISSING
    stages: list[Any] = field(default_factory=list)
    processes: dict[str, Any] = field(default_factory=dict)
    probes: ProbeSettings = field(default_factory=ProbeSettings)
    analysis: AnalysisSettings = field(default_factory=AnalysisSettings)
    measures: list[str] = field(default_factory=list)
    seed: int = within(0, 0, 2**32 - 1)
    stop_age: Any = None
    resume: str | None = None
    checkpoint_seconds: float = within(10.0, 0)
    workers: int | None = within(None, 1, 4096)
    report: bool = True
    export_vectors: bool = False


def register() -> None:
    store = ConfigStore.instance()
    store.store("run_schema", RunSettings)
    for group, schemas in SCHEMAS.items():
        for name, schema in schemas.items():
            store.store(f"{name}_schema", schema, group=group)
