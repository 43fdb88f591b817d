"""One run, from a config to its tables and its folder."""

import gc
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from threadpoolctl import threadpool_limits

from wuglet.agents.meaning.pretrained import BorrowedMeaning
from wuglet.analysis.runs import Run
from wuglet.conf.schema import RunSettings
from wuglet.corpora.ages import format_age
from wuglet.corpora.cache import digest
from wuglet.corpora.errors import InputError
from wuglet.simulate.engine.building import build_learner, build_meaning, target_class
from wuglet.simulate.engine.clock import Process, Simulation
from wuglet.simulate.engine.inputs import Inputs, read_inputs
from wuglet.simulate.engine.processes import (
    AtAges,
    Checkpointing,
    Consolidating,
    Forgetting,
    Hearing,
    Probing,
    Staging,
)
from wuglet.simulate.engine.recorder import Recorder
from wuglet.simulate.evaluation import evaluate
from wuglet.simulate.output import checkpoint, run_folder
from wuglet.simulate.output.learner_tables import LearnerTables
from wuglet.simulate.output.summary import stage_results, summarize
from wuglet.simulate.result import Result
from wuglet.simulate.settings.plan import Plan
from wuglet.simulate.settings.stages import start_ages


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, after the state has been saved."""


@contextmanager
def _no_collector() -> Iterator[None]:
    """A run makes many small objects and next to no cycles, so collecting only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collector()
def run_plan(plan: Plan, folder: Path | None, progress: bool) -> Result:
    """With no folder, nothing is written."""
    settings, stages = plan.settings, plan.stages
    resuming = Path(settings.resume) if settings.resume else None
    saved = checkpoint.load_checkpoint(resuming) if resuming else None
    if folder:
        run_folder.check_unused(folder, resuming)
    inputs = read_inputs(settings)
    meaning, meaning_source = build_meaning(settings, inputs)
    identity = {
        "corpus (corpus.path, corpus.background or corpus.lexicon)": inputs.stream.fingerprint,
        "embedding (embedding.path or embedding.corpus)": meaning_source,
        "probe file (probes.path)": digest(inputs.own_probes),
    }
    if saved:
        checkpoint.check_same_run(saved, settings, identity)

    def save(simulation: Simulation) -> None:
        if folder:
            state = simulation.state() | {"units": inputs.units.name, "english": inputs.english}
            checkpoint.save_checkpoint(folder, settings, identity, state)

    staging = Staging(stages, start_ages(stages, inputs.child.get("child_mlu")))
    hearing = Hearing()
    processes = _processes(settings, inputs, hearing, staging, save)
    simulation = Simulation(inputs.stream, build_learner(settings, meaning), Recorder(), processes)
    if saved:
        _restore(simulation, saved["state"], inputs)
        staging.apply(simulation)
    with run_folder.claim(folder, resuming) if folder else nullcontext():
        save(simulation)
        if folder:
            run_folder.write_config(folder, settings)
        with _progress(hearing, inputs, simulation, progress), _stopping_gently(simulation):
            simulation.run(inputs.transcripts)
            save(simulation)
        if simulation.interrupted:
            raise Interrupted(
                f"Stopped at {format_age(simulation.age)}."
                + f" Continue with: wuglet resume={folder}" * bool(folder)
            )
        with threadpool_limits(1):
            result = _conclude(simulation, settings, inputs, staging, folder)
        if folder:
            _write(result, folder, settings)
    return result


def _processes(
    settings: RunSettings,
    inputs: Inputs,
    hearing: Hearing,
    staging: Staging,
    save: Callable[[Simulation], None],
) -> dict[str, Process]:
    """In the order that they act when they share a moment."""
    processes: dict[str, Process] = {
        "hearing": hearing,
        "consolidating": Consolidating(),
        "batch": AtAges(getattr(settings.learner, "ages", [])),
        "staging": staging,
        "probing": Probing(inputs.probes, settings.probes.every),
        "forgetting": Forgetting(),
    }
    for name, options in settings.processes.items():
        kind = target_class(options, Process, f"processes.{name}")  # type: ignore[type-abstract]
        arguments = {key: value for key, value in options.items() if key != "_target_"}
        processes[f"processes.{name}"] = kind(**arguments)
    return processes | {"checkpointing": Checkpointing(save, settings.checkpoint_seconds)}


def _restore(simulation: Simulation, state: dict[str, object], inputs: Inputs) -> None:
    meaning = simulation.learner.meaning
    learner_state = state["learner"]
    assert isinstance(learner_state, dict)
    if isinstance(meaning, BorrowedMeaning):
        # It learns nothing as it goes, and a batch learner's must cover the new stop age.
        learner_state["meaning"] = meaning.state()
    simulation.restore(state)
    if simulation.position > inputs.stop:
        raise InputError(
            f"stop_age: that run has already reached {simulation.age:.1f} months. Give a later age."
        )


@contextmanager
def _progress(
    hearing: Hearing, inputs: Inputs, simulation: Simulation, shown: bool
) -> Iterator[None]:
    if not shown:
        yield
        return
    from tqdm import tqdm

    learner, total = simulation.learner, int(inputs.stream.tokens_before[inputs.stop])
    with tqdm(
        total=total, initial=learner.tokens_heard, unit=" words", unit_scale=True, mininterval=0.5
    ) as bar:

        def update() -> None:
            bar.set_description(f"age {format_age(simulation.age)}", refresh=False)
            bar.update(learner.tokens_heard - bar.n)

        hearing.on_progress = update
        yield


@contextmanager
def _stopping_gently(simulation: Simulation) -> Iterator[None]:
    """Ctrl-C waits for the current step, so that the state is whole. A second one does not."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        simulation.interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _conclude(
    simulation: Simulation,
    settings: RunSettings,
    inputs: Inputs,
    staging: Staging,
    folder: Path | None,
) -> Result:
    learner, recorder = simulation.learner, simulation.recorder
    simulation.consolidate(closing=True)
    recorder.probe(simulation.age, learner, inputs.probes)
    assert recorder.grammar
    tables = LearnerTables(recorder.grammar, recorder, inputs.units).all(
        inputs.own_probes or inputs.wug_test
    )
    evaluation = evaluate(tables, learner, recorder, inputs, settings)
    if staging.stages:
        tables["stages"] = stage_results(list(staging.stages), list(staging.ages), tables)
    summary = summarize(settings, inputs, learner, evaluation)
    if summary["synthetic"]:
        tables = {
            name: table | {"synthetic": [True] * len(next(iter(table.values())))}
            for name, table in tables.items()
        }
    return Result(
        Run(summary, tables, folder), recorder.grammar, inputs.units, settings, inputs.english
    )


def _write(result: Result, folder: Path, settings: RunSettings) -> None:
    run_folder.write_tables(folder, result.run.tables)
    if settings.export_vectors:
        result.export_vectors(folder / "vectors.txt")
    if settings.report:
        from wuglet.analysis.report.run_page import write_run_report

        write_run_report(result.run, folder)
    run_folder.write_summary(folder, result.run.summary)
