"""What each stage of an age-staged simulation came to."""

from typing import Any

import numpy as np

from wuglet.analysis.measuring.study import Measured, Study, measure
from wuglet.analysis.runs.tables import from_rows

#: The columns of trajectory.csv that every learner's footprint has.
MEMORY = ("suffix_counters", "hypotheses", "words_held", "bytes")
_LAST = ("age_months", "tokens_heard", "transforms", "pairs")
_JUDGED = ("valid", "spurious", "pair_precision", "f")


@measure(tables=["stages"])
def stages(study: Study) -> Measured:
    """Each stage's last measurement, with the transforms adopted and most memory held in it."""
    if not study.stages:
        return Measured()
    trajectory, events = study.tables["trajectory"], study.tables["events"]
    scores = study.tables.get("scores", {})
    stops = [*(stage.age for stage in study.stages[1:]), np.inf]
    rows: list[tuple[Any, ...]] = []
    for (name, start, changes), stop in zip(study.stages, stops, strict=True):
        steps = [n for n, age in enumerate(trajectory["age_months"]) if start <= age < stop]
        settings = " ".join(f"{key}={value}" for key, value in changes.items())
        adopted = sum(
            start <= age < stop and event == "adopted"
            for age, event in zip(events["age_months"], events["event"], strict=True)
        )
        rows.append(
            (
                *(name, start if start < np.inf else None, settings, bool(steps), adopted),
                *(trajectory[column][steps[-1]] if steps else None for column in _LAST),
                *(max((trajectory[column][n] for n in steps), default=None) for column in MEMORY),
                *(scores[column][steps[-1]] if steps and scores else None for column in _JUDGED),
            )
        )
    columns = ("stage", "start_months", "settings", "reached", "adopted", *_LAST, *MEMORY, *_JUDGED)
    return Measured(tables={"stages": from_rows(columns, rows)})
