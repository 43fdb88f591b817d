import csv
import errno
import json
import resource
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wuglet
from helpers import COMMAND, command, small_run, tables, write
from wuglet import InputError
from wuglet.analysis.runs.tables import from_rows, read_table, text_columns, to_frame, write_table
from wuglet.corpora.disk.storage import load_tree, save_tree
from wuglet.simulate.command.cli import explain
from wuglet.simulate.engine.code_tag import code_tag
from wuglet.simulate.engine.processes import Forgetting


@pytest.mark.parametrize(
    "overrides",
    [
        {},
        {"learner.half_life": 6, "learner.attention": 0.8, "embedding.max_contexts": 50},
        {"stages": [{"start": 20, "n_suffixes": 3}, {"start": 36, "n_suffixes": 9}]},
        {"learner": "tenenbaum"},
        {"learner": "lignos", "learner.ages": [24, 36]},
        {"learner": "schone", "embedding.dimensions": 20},
    ],
    ids=["default", "budgets", "stages", "tenenbaum", "lignos", "schone"],
)
def test_resuming_gives_the_tables_of_an_unbroken_run(tmp_path, overrides):
    overrides = {"corpus.demo_tokens": 12_000} | overrides
    small_run(overrides, folder=tmp_path / "whole")
    small_run(overrides, folder=tmp_path / "first", stop_age=25)
    before = tables(tmp_path / "first")
    small_run(overrides, folder=tmp_path / "second", stop_age=40, resume=tmp_path / "first")
    wuglet.run(folder=tmp_path / "third", resume=tmp_path / "second", report=False)
    assert tables(tmp_path / "third") == tables(tmp_path / "whole") != before
    assert tables(tmp_path / "first") == before


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_resuming_after_a_signal(tmp_path, sent):
    size = {"corpus.demo_tokens": 60_000}
    small_run(size, folder=tmp_path / "whole")
    arguments = [
        *(f"{k}={v}" for k, v in size.items()),
        "checkpoint_seconds=0",
        "hydra.run.dir=cut",
        "report=false",
    ]
    saved = tmp_path / "cut" / "model.npz"
    with subprocess.Popen(
        [COMMAND, *arguments], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as process:
        while process.poll() is None and not (saved.exists() and saved.stat().st_size > 100_000):
            time.sleep(0.005)
        process.send_signal(sent)
        said = process.communicate()[1]
    assert not (tmp_path / "cut" / "summary.json").exists()
    assert sent == signal.SIGKILL or ("resume=" in said and "Traceback" not in said)
    assert wuglet.load(tmp_path / "cut").model.tokens_heard > 0
    with pytest.raises(InputError, match="unfinished run"):
        small_run(folder=tmp_path / "cut")
    assert command("resume=cut", "hydra.run.dir=cut", "report=false", cwd=tmp_path).returncode == 0
    assert tables(tmp_path / "cut") == tables(tmp_path / "whole")


@pytest.fixture(scope="module")
def stopped(tmp_path_factory, demo_folder):
    folder = tmp_path_factory.mktemp("stopped")
    return folder, wuglet.run(demo_folder, stop_age=30, folder=folder, report=False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learner": "lignos"}, "resume: (learner|embedding) was"),
        ({"learner.n_suffixes": 5}, "learner.n_suffixes was 50 in that run and is 5 now"),
        ({"seed": 1}, "seed was 0"),
        ({"corpus.path": None}, "the corpus .*corpus.path"),
        ({"stop_age": 20}, "already reached"),
    ],
)
def test_resuming_as_another_run_is_refused(stopped, change, message):
    with pytest.raises(InputError, match=message):
        wuglet.run(resume=stopped[0], overrides=change)


def test_a_saved_learner_loads_for_probing(stopped):
    folder, result = stopped
    loaded = wuglet.load(folder)
    assert loaded.inflect("w.ah.g", "dog", "dogs") == "w.ah.g.z"
    assert loaded.why("dog", "dogs") == result.why("dog", "dogs")
    for name in ("pairs", "events", "transforms", "scores", "wugs"):
        pd.testing.assert_frame_equal(
            getattr(loaded, name), getattr(result, name), check_dtype=False
        )


def test_nothing_is_overwritten(stopped, tmp_path):
    before = tables(stopped[0])
    for resume in (None, stopped[0]):
        with pytest.raises(InputError, match="finished run"):
            small_run(folder=stopped[0], resume=resume) if resume is None else wuglet.run(
                folder=resume, resume=resume
            )
    assert tables(stopped[0]) == before
    write(tmp_path / "pairs.csv", "mine")
    with pytest.raises(InputError, match=r"overwrite its pairs\.csv"):
        small_run(folder=tmp_path)


def test_a_damaged_or_later_checkpoint_is_named(stopped, tmp_path):
    write(tmp_path / "checkpoint.npz", (stopped[0] / "checkpoint.npz").read_bytes()[:5000])
    with pytest.raises(InputError, match=r"checkpoint\.npz: it is damaged"):
        wuglet.load(tmp_path)
    write(tmp_path / "summary.json", json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="version 99"):
        wuglet.compare([tmp_path])


def test_a_full_disk_gives_a_message_and_leaves_no_half_file(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    done = command("corpus.demo_tokens=30000", "hydra.run.dir=run", cwd=tmp_path, preexec_fn=limit)
    assert done.returncode == 1
    assert "model.npz: the disk is full" in done.stderr
    assert "Traceback" not in done.stderr
    assert {path.name for path in (tmp_path / "run").iterdir()} == {"checkpoint.npz", "config.yaml"}
    assert "disk is full" in explain(OSError(errno.ENOSPC, "No space left on device", "pairs.csv"))


def rewrite(folder, to, change):
    """A copy of a run's checkpoint, as other code might have left it."""
    tree = load_tree(folder / "checkpoint.npz")
    change(tree)
    save_tree(to / "checkpoint.npz", tree)
    return to


def test_a_snapshot_is_used_by_the_code_that_made_it(stopped, tmp_path, caplog):
    def mark(tree):
        tree["state"]["recorder"]["trajectory"][0]["types"] = -1

    marked = rewrite(stopped[0], tmp_path, mark)
    assert wuglet.run(resume=marked).trajectory["types"][0] == -1
    assert "replayed" not in caplog.text


def test_other_code_replays_the_run_and_says_so(stopped, tmp_path, caplog):
    def age(tree):
        tree.update(code="other", state={"private": "fields"})
        tree["settings"]["learner"]["patience"] = 3
        del tree["settings"]["learner"]["n_suffixes"], tree["settings"]["probes"]["every"]

    older = rewrite(stopped[0], tmp_path, age)
    assert wuglet.run(resume=older).pairs.equals(stopped[1].pairs)
    assert "replayed from its config" in caplog.text
    assert "no longer apply: learner.patience=3." in caplog.text
    with pytest.raises(InputError, match=r"the corpus \(corpus.path\)"):
        wuglet.run(resume=older, overrides={"corpus.path": None})


def test_the_code_tag_follows_the_source_of_wuglet_and_of_plug_ins(tmp_path, monkeypatch):
    package = SimpleNamespace(__path__=[str(tmp_path / "room")], __file__=str(tmp_path / "mine.py"))
    monkeypatch.setitem(sys.modules, "wuglet.room", package)
    monkeypatch.setitem(sys.modules, "mine", package)
    parts = [type("Child", (type("Parent", (), {"__module__": "mine"}),), {})]
    tags = []
    for own, outside in ("11", "11", "21", "22"):
        write(tmp_path / "room" / "inner" / "constants.py", f"N = {own}")
        write(tmp_path / "mine.py", f"N = {outside}")
        tags.append(code_tag(["room"], parts))
    assert tags[0] == tags[1]
    assert len(set(tags)) == 3


def test_an_interrupted_run_keeps_its_stop_age_and_its_corpus_may_move(demo_folder, tmp_path):
    corpus = shutil.copytree(demo_folder, tmp_path / "here" / "Robin")
    settings = {"corpus.child": "Robin", "corpus.min_age": 20, "stop_age": 36}
    whole = wuglet.run(corpus, overrides=settings)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Forgetting, "tick", lambda *_: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt, match=r"Continue with: wuglet resume='.*a run'"):
            wuglet.run(corpus, overrides=settings, folder=tmp_path / "a run")
    assert "unfinished run" in repr(wuglet.load(tmp_path / "a run"))
    moved = (tmp_path / "here").rename(tmp_path / "there") / "Robin"
    resumed = wuglet.run(moved, resume=tmp_path / "a run")
    assert resumed.trajectory.equals(whole.trajectory)
    assert resumed.summary["last_age_months"] <= 36


def test_a_run_that_heard_everything_keeps_no_snapshot_and_can_be_replayed(tmp_path):
    first = small_run(folder=tmp_path)
    assert load_tree(tmp_path / "checkpoint.npz")["state"] is None
    assert wuglet.run(resume=tmp_path).pairs.equals(first.pairs)


TEXT = st.sampled_from(["", "nan", "007", "NA", "'=a", "-1"]) | st.text("a ,\"'=\r\né;")
NUMBER = st.none() | st.floats(-1e6, 1e6)


@given(st.lists(st.tuples(TEXT, NUMBER, st.integers(-9, 9), st.booleans()), min_size=1))
def test_a_table_is_read_back_as_it_was_written(tmp_path, rows):
    table = from_rows(["text", "number", "count", "flag"], rows)
    write_table(tmp_path / "t.csv", table)
    read = read_table(tmp_path / "t.csv", text_columns(table))
    pd.testing.assert_frame_equal(read, to_frame(table), check_dtype=False)
    with (tmp_path / "t.csv").open(encoding="utf-8", newline="") as file:
        assert not any(row[0].startswith(("=", "-")) for row in csv.reader(file))


def test_a_changed_cue_of_ones_own_replays_the_run(tmp_path, monkeypatch, caplog):
    cue = ["corpus.demo_tokens=8000", "report=false", "+learner.cues.mine=own_cue.judge"]
    with pytest.raises(InputError, match=r"learner\.cues\.mine: cannot import .*No module"):
        wuglet.run(overrides=cue)
    with pytest.raises(InputError, match="must be a function of the proposals"):
        wuglet.run(overrides=["+learner.cues.mine=os.getcwd"])
    source = write(tmp_path / "own_cue.py", "def judge(proposals): return 0 * proposals.base\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "mine" in wuglet.run(overrides=[*cue, "stop_age=30"], folder=tmp_path / "run").evidence
    wuglet.run(resume=tmp_path / "run")
    assert "replayed" not in caplog.text
    write(source, source.read_text().replace("0", "2"))
    wuglet.run(resume=tmp_path / "run")
    assert "replayed" in caplog.text
