import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import adjusted_rand_score

import wuglet
from helpers import chat, small_run, write
from wuglet.analysis.accuracy.agreement import cluster_agreement
from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.accuracy.scores import score_through_time
from wuglet.analysis.acquisition.order import agreement, ranks
from wuglet.analysis.english.brown import (
    MORPHEMES,
    SUFFIX_RANKS,
    Context,
    morpheme_count,
    morphemes_in,
)
from wuglet.analysis.history import LinkHistory
from wuglet.corpora.readers.mor import parse_item


@pytest.mark.parametrize(
    ("word", "legacy", "ud", "morphemes", "count"),
    [
        ("dogs", "n|dog-PL", "noun|dog-Plur-Acc", ["plural"], 2),
        ("feet", "n|foot&PL", "noun|foot-Plur", [], 1),
        ("doggie", "n|dog-DIM", "noun|doggie", [], 1),
        ("cowboys", "n|+n|cow+n|boy-PL", "noun|cowboy-Plur", ["plural"], 2),
        ("going", "part|go-PROG", "verb|go-Part-Pres-S", ["progressive"], 2),
        ("gonna", "part|go-PRESP~inf|to", "verb|go-Part-Pres-S~part|to", [], 1),
        ("walked", "v|walk-PAST", "verb|walk-Fin-Ind-Past-S3", ["past_regular"], 2),
        ("fed", "v|feed&PAST", "verb|feed-Fin-Ind-Past-S3", ["past_irregular"], 1),
        ("walks", "v|walk-3S", "verb|walk-Fin-Ind-Pres-S3", ["third_regular"], 2),
        ("doesn't", "mod|do&3S~neg|not", "aux|do-Fin-Ind-Pres-S3~part|not", ["third_irregular"], 2),
        ("eve's", "n:prop|Eve~poss|s", "propn|Eve~part|s", ["possessive"], 2),
        (
            "it's",
            "pro|it~v:cop|be&3S",
            "pron|it-Prs-Nom-S3~aux|be-Fin-Ind-Pres-S3",
            ["copula_contractible"],
            2,
        ),
        ("was", "cop|be&PAST&13S", "aux|be-Fin-Ind-Past-S3-irr", ["copula_uncontractible"], 1),
        ("the", "det:art|the", "det|the-Def-Art", ["articles"], 1),
        ("um", "co|um", "intj|um", [], 0),
    ],
)
def test_both_dialects_give_the_same_morphemes(word, legacy, ud, morphemes, count):
    for item in (legacy, ud):
        assert morphemes_in(word, parse_item(item), Context(False, False)) == morphemes
        assert morpheme_count(word, parse_item(item)) == count


def test_the_childs_own_speech(tmp_path):
    lines = [
        *["*MOT: he went .", "%mor: pro|he v|go&PAST ."] * 2,
        *["*CHI: he goed [: went] [*] .", "%mor: pro|he v|go&PAST ."],
        *["*CHI: he's not running .", "%mor: pro|he~cop|be&3S neg|not part|run-PRESP ."],
        *["*CHI: xxx dogs .", "%mor: n|dog-PL ."],
    ]
    result = wuglet.run(write(tmp_path / "a.cha", chat(lines)))
    assert result.child_mlu[["utterances", "mlu", "stage"]].values.tolist() == [[2, 4.0, "I"]]
    assert result.child_errors[["word", "target"]].values.tolist() == [["goed", "went"]]
    used = result.child_morphemes.query("tokens > 0")["morpheme"]
    assert set(used) == {"past_regular", "auxiliary_contractible", "progressive", "plural"}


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


@given(
    st.lists(st.integers(0, 5), min_size=7, max_size=7).filter(lambda values: len(set(values)) > 1)
)
def test_rank_statistics_match_scipy(values):
    first, second = ranks(np.array(values)), np.arange(1.0, 8)
    found = agreement(first, second)
    assert found.spearman == pytest.approx(stats.spearmanr(values, second).statistic)
    assert found.kendall == pytest.approx(stats.kendalltau(values, second).statistic)


def test_the_p_value_is_exact():
    order = np.arange(1.0, 8)
    assert agreement(order, order).p_value == pytest.approx(1 / 5040)
    assert agreement(order[[1, 0, 2, 3, 4, 5, 6]], order).p_value == pytest.approx(7 / 5040)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2))
def test_the_rand_index_matches_scikit_learn(rows):
    groups, labels = zip(*rows, strict=True)
    assert cluster_agreement(groups, labels)["adjusted_rand"] == pytest.approx(
        adjusted_rand_score(groups, labels)
    )


def test_unacquired_morphemes_are_censored_and_free_ones_are_outside():
    result = small_run()
    table = result.morphemes.set_index("morpheme")
    assert set(table.index) == set(MORPHEMES)
    assert table.loc["in", "status"] == "outside the model"
    assert table.loc["possessive", "status"] == "censored"
    assert table.loc["possessive", "rank"] > table.loc["plural", "rank"]
    assert np.isnan(table.loc["possessive", "age_months"])
    curve = result.morpheme_stems
    assert (
        table.loc["plural", "tokens_heard"]
        == curve.loc[curve["plural"] >= 30, "tokens_heard"].min()
    )
    assert curve[list(SUFFIX_RANKS)].iloc[-1].tolist() == table["stems"][:7].tolist()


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
    assert result.summary["clusters"]["purity"] >= result.summary["clusters"]["one_group_purity"]
    assert (tmp_path / "figures" / "difference_clusters.svg").exists()
