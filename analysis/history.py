"""A run's links through time, as the analysis receives them."""

from dataclasses import dataclass

from wuglet.corpora.arrays import Array


@dataclass
class LinkHistory:
    """Each row is a spell for which a link was held: from one measurement up to another."""

    #: For each measurement.
    ages: Array
    tokens: Array
    held_transforms: list[list[int]]
    #: Spellings by word number.
    words: list[str]
    #: For each spell. Transforms are numbered across the whole run, and whole links are -1.
    base: Array
    derived: Array
    transform: Array
    start: Array
    stop: Array

    def held_at(self, measurement: int) -> Array:
        return (self.start <= measurement) & (measurement < self.stop)

    def pairs(self) -> list[tuple[str, str]]:
        spelled = (map(self.words.__getitem__, side.tolist()) for side in (self.base, self.derived))
        return list(zip(*spelled, strict=True))
