import re

import numpy as np
import pytest

import wuglet
from helpers import chat, small_run, write
from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.accuracy.scores import score_through_time
from wuglet.analysis.measuring.history import LinkHistory


def scores_of(pairs, gold):
    words = sorted({word for pair in pairs for word in pair})
    base, derived = np.array([[words.index(word) for word in pair] for pair in pairs]).T
    zeros = np.zeros(len(pairs), int)
    history = LinkHistory(
        np.array([24]), np.array([9]), [[0]], words, base, derived, zeros, zeros, zeros + 1
    )
    return {name: values[0] for name, values in score_through_time(history, gold).items()}


def test_conflation_scores_by_hand():
    gold = Gold("test", {"a": ["a"], "as": ["a"], "b": ["b"], "bs": ["b"], "c": ["c"]})
    scores = scores_of([("a", "as"), ("b", "c")], gold)
    # Correct: 1 + 1 + 1/2 + 1/2 + 1 = 4. Inserted: 1/2 for b, and 1 for c.
    assert scores["precision"] == pytest.approx(100 * 4 / 5.5)
    assert scores["recall"] == pytest.approx(80)
    assert scores["baseline_f"] == pytest.approx(75)
    assert (scores["pair_precision"], scores["pair_recall"], scores["spurious"]) == (0.5, 0.5, 1)


@pytest.mark.parametrize(("tags", "verdict"), [(("verb", "adv"), None), (("v", "adv"), False)])
def test_ud_style_mor_cannot_refute_a_derivation(tmp_path, tags, verdict):
    stems = ["quick", "slow", "soft", "loud", "neat", "sweet"]
    lines = [
        line
        for stem in stems * 2
        for line in (f"*MOT: go {stem} {stem}ly .", f"%mor: {tags[0]}|go adj|{stem} adv|{stem}ly .")
    ]
    scores = wuglet.run(write(tmp_path / "a.cha", chat(lines)), learner="lignos").summary["scores"]
    assert (scores["unjudged_transforms"], scores["spurious"]) == (
        (1, 0) if verdict is None else (0, 1)
    )


def test_patchy_mor_makes_nothing_spurious_and_gives_no_order(demo_folder, tmp_path):
    for number, file in enumerate(sorted(demo_folder.iterdir())):
        write(
            tmp_path / file.name,
            re.sub(r"%mor:.*\n", "", file.read_text(), count=750 * (number == 0)),
        )
    summary = wuglet.run(tmp_path).summary
    assert summary["scores"]["spurious"] == 0 < summary["scores"]["unjudged_transforms"]
    assert "%mor for only" in summary["unavailable"]["brown"]


def test_difference_vectors_are_clustered_and_drawn(tmp_path):
    result = small_run(experiment="clusters", folder=tmp_path, report=True)
    assert set(result.clusters["cluster"]) == {1, 2, 3}
    assert {"plural", "third_regular"} <= set(result.clusters["label"])
    judged = result.clusters["label"].isin(["plural", "third_regular", "spurious"])
    assert result.summary["clusters"]["pairs"] == judged.sum() > 0
    assert (tmp_path / "figures" / "difference_clusters.svg").exists()


def test_one_of_anything_is_singular(tmp_path):
    result = wuglet.run(write(tmp_path / "a.cha", chat(["*MOT: look ."])))
    assert "1 word of 1 type in 1 transcript," in repr(result)
