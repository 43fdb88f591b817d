"""The `analysis` settings: how the learner is judged."""

from dataclasses import dataclass, field

from wuglet.agents.settings import within


@dataclass
class AnalysisSettings:
    gold: str | None = None
    acquisition_stems: int = within(30, 1)
    cluster_suffixes: list[str] = field(default_factory=list)
