"""The `probes` settings: what the learner is asked."""

from dataclasses import dataclass

from wuglet.agents.settings import within


@dataclass
class ProbeSettings:
    path: str | None = None
    every: float = within(1.0, 0.01)
    #: The test drawn from the corpus's %mor: its most items, and the months between its sittings.
    corpus_items: int = within(500, 0)
    corpus_every: float | None = within(None, 0.01)
