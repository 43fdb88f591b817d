"""The `probes` settings: what the learner is asked."""

from dataclasses import dataclass

from wuglet.agents.settings import within


@dataclass
class ProbeSettings:
    path: str | None = None
    every: float = within(1.0, 0.01)
