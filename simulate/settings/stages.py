"""Age-staged simulations: from a given age or MLU stage on, the learner has other settings."""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from omegaconf import OmegaConf

from wuglet.agents.interface import Learner
from wuglet.analysis.english.brown import STAGES
from wuglet.analysis.runs.run import Run
from wuglet.analysis.runs.tables import Table
from wuglet.conf.schema import RunSettings
from wuglet.conf.values import with_attributes
from wuglet.corpora.errors import InputError
from wuglet.corpora.terms.ages import format_age
from wuglet.simulate.settings import checks
from wuglet.simulate.settings.complaints import config_errors_as_input_errors, hint
from wuglet.simulate.settings.typed_ages import months

#: The embedding's settings that can change once it has begun to learn.
_OF_EMBEDDING = ("max_contexts",)
_EXAMPLE = "stages=[{start:0,n_suffixes:3},{start:'2;6',n_suffixes:15}]"


class Stage(NamedTuple):
    """`start` is an age in months, or a name in `STAGES`. `changes` is what the user set."""

    start: float | str
    changes: dict[str, Any]
    learner: Any
    embedding: Any

    def apply(self, learner: Learner) -> None:
        learner.settings = with_attributes(self.learner)
        learner.meaning.settings = with_attributes(self.embedding)


def read_stages(settings: RunSettings) -> list[Stage]:
    """Each stage's settings are the run's own with that stage's changes."""
    stages = []
    for number, entry in enumerate(settings.stages):
        key = f"stages[{number}]"
        if not isinstance(entry, dict) or entry.get("start") is None:
            raise InputError(f"{key}: each stage needs a start, as in {_EXAMPLE}.")
        changes = {name: value for name, value in entry.items() if name != "start"}
        of_learner = dict(changes)
        of_embedding = {name: of_learner.pop(name) for name in changes if name in _OF_EMBEDDING}
        name = str(entry["start"]).upper()
        start = name if name in STAGES else months(entry["start"], f"{key}.start")
        learner = _changed(settings.learner, of_learner, key)
        embedding = _changed(settings.embedding, of_embedding, key)
        checks.check_sections(learner, embedding, where=f"{key}: ")
        checks.check_cues(learner, f"{key}.")
        checks.check_meaning(learner, embedding, f"{key}: ")
        if of_embedding and getattr(embedding, "corpus", None):
            raise InputError(
                f"{key}: an embedding trained on embedding.corpus is fixed, so a stage cannot "
                f"change its {min(of_embedding)}."
            )
        stages.append(Stage(start, changes, learner, embedding))
    starts = [stage.start for stage in stages]
    if len({type(start) for start in starts}) > 1:
        raise InputError("stages: start them all by age, or all by MLU stage (I to V).")
    order = [STAGES[start] if isinstance(start, str) else start for start in starts]
    if order != sorted(set(order)):
        raise InputError(
            "stages: list them from the earliest start to the latest, each start once."
        )
    return stages


def _changed(settings: Any, changes: dict[str, Any], key: str) -> Any:
    if not changes:
        return settings
    known = _changeable(settings)
    for name in changes:
        if name not in known:
            raise InputError(
                f"{key}: '{name}' is not a setting that a stage can change here. "
                + hint(str(name).rpartition(".")[2], known)
            )
    if isinstance(settings, dict):
        return settings | changes
    with config_errors_as_input_errors(f"{key}."):
        # Of a dict, such as the cues' weights, the entries that the stage leaves out are the run's.
        own = {name: getattr(settings, name) for name in changes}
        typed = OmegaConf.to_object(OmegaConf.merge(type(settings), own, changes))
    changed = replace(settings, **{name: getattr(typed, name) for name in changes})
    checks.check_fields(changed, f"{key}.")
    return changed


def _changeable(settings: Any) -> set[str]:
    """All but the class, and the fields whose metadata says that they are `fixed` for a run."""
    if isinstance(settings, dict):
        return set(settings) - {"_target_"}
    names = {one.name for one in fields(settings) if not one.metadata.get("fixed")}
    return names - {"_target_", "ages"}


def start_ages(stages: list[Stage], child_mlu: Table | None) -> list[float]:
    """Each stage's starting age; infinite for an MLU stage that the child never reaches."""
    ages = []
    for stage in stages:
        if not isinstance(stage.start, str):
            ages.append(stage.start)
            continue
        if child_mlu is None or not any(child_mlu["stage"]):
            raise InputError(
                "stages: MLU stages need one English-speaking child whose own speech has %mor. "
                "Set corpus.child, or start the stages by age."
            )
        reached = zip(child_mlu["age_months"], child_mlu["stage"], strict=True)
        later = (age for age, name in reached if name and STAGES[name] >= STAGES[stage.start])
        ages.append(0.0 if stage.start == "I" else next(later, float("inf")))
    return ages


def stages_not_run(run: Run) -> list[str]:
    """A sentence for each stage in which the learner heard nothing."""
    table = run.tables.get("stages", {})
    columns = (table.get(name, []) for name in ("stage", "start_months", "settings", "reached"))
    said = []
    for stage, start, changes, reached in zip(*columns, strict=True):
        if start is None:
            why = "the child does not reach it"
        elif start > run.summary["last_age_months"]:
            why = f"it starts at {format_age(start)}, after the last speech"
        else:
            why = "no speech is heard before the next one starts"
        if not reached:
            said.append(f"Stage {stage}{f' ({changes})' * bool(changes)} never ran: {why}.")
    return said
