"""Sweeps: run anywhere with one result, finished after an interruption, and never mixed."""

import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import wuglet
from helpers import COMMAND, chat, command, small_run, tables, write
from wuglet import InputError
from wuglet.analysis.comparing.gathering import compare_runs
from wuglet.simulate.settings.composing import Composer, without_hydra
from wuglet.simulate.settings.request import read_request
from wuglet.simulate.sweeps.jobs import list_jobs

TINY = {"corpus.demo_tokens": 3000}
SWEEP = ("-m", "corpus.demo_tokens=3000", "report=false", "hydra.sweep.dir=sweep")
#: A process that acts, in the run of seed 2, for as long as the file `trap` exists.
TRAP = """
import os, signal, wuglet
class Trap(wuglet.Periodic):
    def __init__(self, seed, action):
        super().__init__(every=1)
        self.seed, self.action = seed, action
    def tick(self, simulation):
        if self.seed == 2 and os.path.exists("trap"):
            os.killpg(0, signal.SIGINT) if self.action == "stop" else os.kill(os.getpid(), 9)
"""


def sweep(folder, over=None, overrides=None, **settings):
    over = over or {"seed": [0, 1]}
    overrides = TINY | (overrides or {})
    settings = {"report": False, "workers": 1} | settings
    return wuglet.sweep(over=over, overrides=overrides, folder=folder, **settings)


def written(folder):
    return {path: path.stat().st_mtime_ns for path in folder.glob("*/summary.json")}


@pytest.mark.parametrize(
    "where", ["workers=2", "experiment=parallel", "hydra/launcher=submitit_local"]
)
def test_a_sweep_ends_in_a_comparison_that_names_failures(tmp_path, where):
    done = command(*SWEEP, "learner.n_suffixes=0,3", where, cwd=tmp_path)
    assert done.returncode == 1
    assert "1 of 2 runs failed" in done.stderr
    table = pd.read_csv(tmp_path / "sweep" / "comparison.csv")
    assert table["status"].tolist() == ["failed", "finished"]
    assert "learner.n_suffixes: 0 is out of range" in table["error"][0]
    small_run(TINY | {"learner.n_suffixes": 3}, folder=tmp_path / "alone")
    assert tables(tmp_path / "sweep" / "1") == tables(tmp_path / "alone")


@pytest.mark.parametrize("action", ["stop", "kill"])
def test_the_same_command_finishes_a_sweep_that_was_cut_short(tmp_path, action):
    write(tmp_path / "trap.py", TRAP)
    process = f"+processes.trap={{_target_:trap.Trap,seed:${{seed}},action:{action}}}"

    def type_it():
        return subprocess.run(
            [COMMAND, *SWEEP, "seed=range(5)", "workers=2", process],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": "."},
            capture_output=True,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    (tmp_path / "trap").touch()
    cut, before = type_it(), written(tmp_path / "sweep")
    assert cut.returncode == {"stop": 130, "kill": 1}[action]
    assert "Type the same command" in cut.stderr
    assert "Traceback" not in cut.stderr
    assert 0 < len(before) < 5
    (tmp_path / "trap").unlink()
    again = type_it()
    assert again.returncode == 0, again.stderr
    assert "5 of 5 runs finished" in again.stdout
    assert before.items() <= written(tmp_path / "sweep").items()
    small_run(TINY, seed=2, folder=tmp_path / "alone")
    assert tables(tmp_path / "sweep" / "2") == tables(tmp_path / "alone")


def test_a_different_sweep_is_refused(tmp_path):
    sweep(tmp_path)
    before = written(tmp_path)
    with pytest.raises(InputError, match="has a run with seed=1"):
        sweep(tmp_path, {"seed": [0, 2]})
    with pytest.raises(InputError, match="has no run with seed=2"):
        sweep(tmp_path, {"seed": [0, 1, 2]})
    with pytest.raises(InputError, match=r"learner.n_suffixes was \d+ there and is 3 now"):
        sweep(tmp_path, overrides={"learner.n_suffixes": 3})
    with pytest.raises(InputError, match="would be overwritten"):
        sweep(tmp_path / "0")
    with pytest.raises(InputError, match="by an earlier Wuglet"):
        sweep(write(tmp_path / "old" / "multirun.yaml", "").parent)
    assert sweep(tmp_path, {"seed": [1, 0]}, workers=2).table["seed"].tolist() == [1, 0]
    assert written(tmp_path) == before


def test_a_sweep_knows_its_corpus_by_content(tmp_path):
    with pytest.raises(InputError, match="no run finished"):
        sweep(tmp_path / "sweep", {"seed": [5, 6, 7]}, corpus=tmp_path / "typo.cha")
    sweep(tmp_path / "sweep", corpus=write(tmp_path / "a.cha", chat(["*MOT: one ."])))
    assert not (tmp_path / "sweep" / "2").exists()
    sweep(tmp_path / "sweep", corpus=(tmp_path / "a.cha").rename(tmp_path / "b.cha"))
    with pytest.raises(InputError, match=r"other files as corpus\.path"):
        sweep(tmp_path / "sweep", corpus=write(tmp_path / "b.cha", chat(["*MOT: two ."])))


def test_python_sweeps_on_several_cores_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    over = {"learner.n_suffixes": [3, 15]}
    one, two = (sweep(None, over, workers=n).table for n in (1, 2))
    assert one.equals(two)
    assert one["learner.n_suffixes"].tolist() == [3, 15]
    assert not list(tmp_path.iterdir())


def test_workers_that_cannot_be_forked_know_hydras_interpolations():
    words = ["corpus.demo_tokens=500", "seed=0,1", "learner.n_suffixes=${now:%d}"]
    with ThreadPoolExecutor(1) as another_thread:
        another_thread.submit(int)
        table = wuglet.sweep(overrides=words, report=False, workers=2).table
    assert table["status"].tolist() == ["finished"] * 2


@pytest.mark.parametrize(
    ("words", "composed_once"),
    [
        ("learner=lignos learner.min_count=${seed},5 seed=3,4", True),
        ("learner=child,lignos", False),
        ("stages=[{start:0}],[{start:0},{start:30}] stages.0.start=20", False),
        ("corpus.demo_tokens=500,600 corpus={demo_tokens:700}", False),
        ("learner.n_suffixes=3,4 learner={n_suffixes:5}", False),
    ],
)
def test_a_sweeps_run_has_the_config_that_it_would_have_alone(tmp_path, words, composed_once):
    for job in list_jobs(read_request(words.split(), Composer(), True), tmp_path):
        assert without_hydra(job.config()) == without_hydra(Composer().compose(job.overrides))
        assert (job.template is not None) == composed_once


def test_subfolders_can_be_named_by_their_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    words = ["corpus.demo_tokens=500", "seed=0,1", "hydra.sweep.subdir=seed${seed}"]
    wuglet.sweep(overrides=words, folder="~/named", report=False, workers=1)
    assert wuglet.compare("~/named")["seed"].tolist() == [0, 1]
    assert (tmp_path / "named" / "seed1" / "summary.json").exists()


def test_unlike_runs_are_named_by_folder_and_a_partial_measure_says_so(tmp_path):
    unlike = {"learner": "lignos", "units": "letters", "probes.every": 2, "corpus.min_age": 20}
    small_run(TINY, folder=tmp_path / "one")
    small_run(TINY | unlike, folder=tmp_path / "other")
    said = repr(compare_runs([tmp_path]))
    assert f"(run {tmp_path / 'other'})" in said
    assert re.search(r"wugs inflected rightly: .* in the 1 of 2 runs that have it", said)
