"""What the pages draw, and that it can be read."""

from itertools import combinations

import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

import wuglet
from helpers import small_run, write
from wuglet.analysis import figures
from wuglet.analysis.runs.run import Run
from wuglet.simulate.command.console import describe_run


def collisions(figure):
    """Legends that cover a plot or leave the figure, and labels that run into one another."""
    figure.draw_without_rendering()
    plots = [axes.get_window_extent() for axes in figure.axes]
    found = []
    for legend in filter(None, [*figure.legends, *(axes.get_legend() for axes in figure.axes)]):
        box = legend.get_window_extent().padded(-2)
        if box.count_overlaps(plots) or figure.bbox.count_contains(box.corners()) < 4:
            found.append([text.get_text() for text in legend.get_texts()])
    for axes in figure.axes:
        for texts in (axes.texts, ticks_shown(axes.xaxis), ticks_shown(axes.yaxis)):
            found += [
                (one.get_text(), other.get_text())
                for one, other in combinations(texts, 2)
                if one.get_window_extent().padded(-1).overlaps(other.get_window_extent())
            ]
    return found


def ticks_shown(axis):
    low, high = sorted(axis.get_view_interval())
    ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False)
    return [label for place, label in ticks if low <= place <= high and label.get_text()]


@pytest.fixture
def drawn(monkeypatch):
    """The figures of the pages that a test writes."""
    found, lay_out = [], ConstrainedLayoutEngine.execute

    def noting(engine, figure):
        found.append(figure)
        return lay_out(engine, figure)

    monkeypatch.setattr(ConstrainedLayoutEngine, "execute", noting)
    return found


def figure_names(folder):
    return {path.stem for path in folder.glob("figures/*.svg")}


def test_a_runs_page_can_be_read(tmp_path, drawn):
    result = small_run({"corpus.demo_tokens": 15_000}, folder=tmp_path, report=True)
    assert len(drawn) == len(figure_names(tmp_path)) > 15
    assert [found for figure in drawn for found in collisions(figure)] == []
    stems = result.affixes.set_index("affix")["stems"]
    assert (result.slot_labels["forms"] >= result.slot_labels["slot"].map(stems)).all()


def test_text_without_ages_is_drawn_by_words_heard(tmp_path, drawn):
    text = write(tmp_path / "tale.txt", "ka kata mi mita lo lota su suta .\n" * 300)
    result = wuglet.run(text, folder=tmp_path / "run")
    assert {axes.get_xlabel() for figure in drawn for axes in figure.axes} == {"Words heard"}
    assert "in 1 transcript, as letters" in repr(result)


def test_the_memory_experiment_draws_each_measure_against_attention_and_bytes(tmp_path, drawn):
    found = wuglet.run(
        experiment="memory_budgets",
        overrides=["corpus.demo_tokens=5000", "learner.n_suffixes=3,50", "seed=0", "workers=1"],
        folder=tmp_path,
    )
    assert figure_names(tmp_path) >= {"memory_by_holder"} | {
        f"{measure}_by_{budget}"
        for measure in ("f", "regular_produced", "wugs_correct", "spearman")
        for budget in ("n_suffixes", "peak_megabytes")
    }
    assert [found for figure in drawn for found in collisions(figure)] == []
    table = found.table
    caps, peaks = table["learner.memory_mb"], table["peak_megabytes"]
    assert not (peaks > caps).any()
    assert peaks[caps.isna()].min() > caps.min()
    assert table.filter(regex="^megabytes_").sum(axis=1).tolist() == pytest.approx(peaks.tolist())


def long_run(model_ages):
    """Recorded to fifteen years, by a child who goes through every stage before three."""
    morphemes = pd.DataFrame(
        {"morpheme": ["plural", "progressive"], "model_age_months": model_ages}
    )
    acquisition = morphemes.assign(
        model_censored=["none" if age else "right" for age in model_ages],
        child_age_months=None,
        child_censored=None,
        first_age_months=18,
        last_age_months=180,
    )
    tables = {
        "acquisition": acquisition.to_dict("list"),
        "child_mlu": {
            "age_months": [18, 22, 22.1, 22.2, 30, 180],
            "stage": [*"I II III IV V V".split()],
        },
        "trajectory": {"age_months": [18, 180]},
        "transforms": {"side": ["suffix"], "s1": ["$"], "s2": ["z"], "age_months": [24]}
        | {"tokens_heard": [900], "examples": ["dog/dogs"]},
    }
    return Run({"last_age_months": 180}, tables)


@pytest.mark.parametrize("draw", [figures.acquisition_timeline, figures.learning_trajectory])
def test_a_long_corpus_does_not_squeeze_a_timeline(draw):
    figure = Figure(layout="constrained")
    draw(long_run([20, 33]), figure.subplots())
    assert figure.axes[0].get_xlim()[1] < 40
    assert collisions(figure) == []


def test_a_timeline_with_nothing_acquired_spans_the_run():
    axes = Figure().subplots()
    figures.acquisition_timeline(long_run([None, None]), axes)
    assert axes.get_xlim()[1] > 180


def test_the_console_and_the_timeline_name_every_side_but_the_suffix():
    run = small_run().run
    table = run.tables["transforms"]
    table["side"][:3] = "suffix", "prefix", "stem"
    table["s1"][:3], table["s2"][:3] = "aaa", "bbb"
    names = ["(a, b)", "prefix (a, b)", "stem (a, b)"]
    assert all(f"  {name} " in describe_run(run) for name in names)
    axes = Figure().subplots()
    figures.learning_trajectory(run, axes)
    assert [label.get_text() for label in axes.get_yticklabels()[:3]] == names
