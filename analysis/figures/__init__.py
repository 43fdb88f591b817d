"""Each figure is a function of a run, or of a comparison, and a matplotlib Axes."""

from wuglet.analysis.figures.acquisition import (
    acquisition_timeline,
    child_mlu,
    morpheme_stems,
    order_sensitivity,
    rank_comparison,
)
from wuglet.analysis.figures.embedding import difference_clusters, word_map
from wuglet.analysis.figures.learning import accuracy, learning_trajectory, memory_use, transforms_held
from wuglet.analysis.figures.production import overregularization, wug_curves
from wuglet.analysis.figures.sweeps import acquisition_ages, hits_and_false_alarms, measure_against

__all__ = [
    *("learning_trajectory", "transforms_held", "accuracy", "memory_use"),
    *("acquisition_timeline", "morpheme_stems", "rank_comparison", "order_sensitivity", "child_mlu"),
    *("wug_curves", "overregularization", "difference_clusters", "word_map"),
    *("measure_against", "acquisition_ages", "hits_and_false_alarms"),
]
