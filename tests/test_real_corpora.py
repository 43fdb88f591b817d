"""The results that the docs report. Gold tables and the scorer are sought beside WUGLET_DATA."""

import json
import re
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import wuglet
from helpers import names, selected, write

CHILDREN = ["Adam", "Eve", "Sarah", "Naomi", "Nina", "Peter"]
FIRST_THREE = [("$", "z"), ("$", "ih.ng"), ("$", "s")]


@pytest.fixture(scope="module")
def scored(data):
    if not (data.parent / "gold").is_dir():
        pytest.skip("there is no gold folder beside WUGLET_DATA")

    def run(corpus, overrides=None, **settings):
        gold = {"analysis.gold": data.parent / "gold" / f"{corpus}.tsv"}
        return wuglet.run(
            data / corpus, overrides=gold | (overrides or {}), report=False, **settings
        )

    return run


@pytest.mark.parametrize(
    ("corpus", "tokens"),
    [("brown-plus", 738_000), ("spanish", 135_000), ("turkish", 37_000), ("childes-db", 89_000)],
)
def test_every_corpus_runs(data, corpus, tokens):
    summary = wuglet.run(data / corpus).summary
    assert summary["tokens"] == pytest.approx(tokens, rel=0.01)
    assert summary["transforms"] >= 10
    assert summary["units"] == ("letters" if corpus in ("spanish", "turkish") else "phonemes")
    assert ("scores" in summary) == (corpus in ("brown-plus", "spanish"))


def test_headers_of_real_corpora(data):
    assert selected(data / "spanish" / "Aguirre.zip").children == ["aguirre/Aguirre"]
    assert len(selected(data / "spanish" / "Aguirre.zip").recordings) == 29
    naomi = selected(data / "childes-db" / "Sachs.csv", child="naomi").chosen
    assert 14 < naomi[0].age < naomi[-1].age < 60


def test_each_child_and_browns_order(data):
    results = [wuglet.run(data / "brown-plus", child) for child in CHILDREN]
    assert all(set(FIRST_THREE) <= set(names(result)[:5]) for result in results)
    assert np.mean([result.summary["brown"]["spearman"] for result in results[:3]]) >= 0.8


@pytest.mark.parametrize(("n", "valid"), [(50, 25), (15, 18), (3, 9)])
def test_accuracy_on_a_budget(scored, n, valid):
    result = scored("brown-plus", {"learner.n_suffixes": n})
    scores = result.summary["scores"]
    assert scores["valid"] >= valid
    assert scores["spurious"] == 0
    assert scores["pair_precision"] >= 0.95
    assert scores["f"] >= 90.5
    assert result.summary["wug_test"]["correct"] >= 0.95 * result.summary["wug_test"]["items"]
    assert result.summary["peak"]["suffix_counters"] <= 8 * n
    assert result.summary["peak"]["hypotheses"] <= n * (n - 1)


def test_spanish(scored):
    assert scored("spanish").summary["scores"]["f"] >= 80


def test_all_of_north_america(scored):
    scores = scored("eng-na").summary["scores"]
    assert scores["valid"] >= 36
    assert scores["spurious"] <= 1
    assert scores["pair_precision"] >= 0.9


@pytest.mark.parametrize("learner", ["child", "schone"])
def test_scores_agree_with_the_independent_scorer(data, scored, tmp_path, learner):
    ours = scored("brown-plus", learner=learner, folder=tmp_path).summary["scores"]
    arguments = [
        data.parent / "tools" / "score.py",
        data.parent / "gold" / "brown-plus.tsv",
        tmp_path / "pairs.csv",
    ]
    for name, value in json.loads(subprocess.check_output([sys.executable, *arguments])).items():
        assert round(ours[name], 3 if name == "pair_precision" else 1) == value


def test_no_look_ahead_and_no_leak(data, tmp_path):
    whole = wuglet.run(data / "brown-plus" / "Sachs.zip")
    early = wuglet.run(data / "brown-plus" / "Sachs.zip", stop_age=30).events
    assert 0 < len(early) < len(whole.events)
    assert early.equals(whole.events.head(len(early)))
    with zipfile.ZipFile(data / "brown-plus" / "Sachs.zip") as archive:
        for name in (name for name in archive.namelist() if name.endswith(".cha")):
            write(tmp_path / name, re.sub(rb"\n%mor:.*(\n\t.*)*", b"", archive.read(name)))
    assert wuglet.run(tmp_path).pairs.equals(whole.pairs)


def test_lignos(data, scored):
    result = scored("brown-plus", learner="lignos")
    assert names(result)[:3] == FIRST_THREE
    assert result.transforms["n_pairs"][:3].tolist() == pytest.approx([518, 284, 195], rel=0.1)
    assert 17 <= result.summary["scores"]["valid"] <= 21
    assert 3 <= result.summary["scores"]["spurious"] <= 7
    for child in CHILDREN:
        first = names(wuglet.run(data / "brown-plus", child, learner="lignos"))[:3]
        assert first == FIRST_THREE or (child == "Naomi" and set(first[:2]) == set(FIRST_THREE[:2]))


def test_meaning_beats_no_meaning(scored):
    meaning, none = (
        scored("brown-plus", {"learner.threshold": threshold}, learner="tenenbaum").summary[
            "scores"
        ]
        for threshold in (0.95, None)
    )
    assert meaning["spurious"] < none["spurious"] / 3
    assert meaning["pair_precision"] > none["pair_precision"] + 0.1


def test_schone(scored):
    low, middle, high = (
        scored("brown-plus", {"learner.threshold": threshold}, learner="schone").summary["scores"]
        for threshold in (0.5, 0.7, 0.9)
    )
    assert middle["f"] >= 84.3
    assert low["precision"] < middle["precision"] < high["precision"]
    assert low["recall"] > middle["recall"] > high["recall"]


def test_eves_mlu_in_both_dialects(data):
    legacy, ud = (
        wuglet.run(data / name / "Brown.zip", "Eve").child_mlu["mlu"]
        for name in ("brown-plus", "eng-na")
    )
    assert legacy[0] == pytest.approx(1.5, abs=0.1)
    assert legacy.max() == pytest.approx(3.6, abs=0.2)
    assert (legacy - ud).abs().max() < 0.2
