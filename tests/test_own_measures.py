"""Measures: one from outside the package, and the arithmetic of the built-in ones."""

from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wuglet
from helpers import small_run, write
from wuglet.analysis.accuracy.agreement import cluster_agreement
from wuglet.analysis.accuracy.clusters import cluster_pairs
from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.accuracy.scores import score_through_time
from wuglet.analysis.measuring.history import LinkHistory

TINY = {"corpus.demo_tokens": 3000}


@wuglet.measure(tables=["codes"], compared=["words", "f"])
def vocabulary(study):
    codes = pd.DataFrame({"code": ["007", "1"], "note": ["=1+1", None], "n": np.arange(2)})
    figures = {"words": np.count_nonzero(study.model.counts), "f": 0.5}
    return wuglet.Measured(figures, {"codes": codes}, [f"It knows {figures['words']} words."])


@wuglet.measure()
def undeclared(study):
    return wuglet.Measured(tables={"extra": {"n": [1]}})


@wuglet.measure(tables=["pairs"])
def usurper(study):
    return wuglet.Measured()


@wuglet.measure
def tokens(study):
    return wuglet.Measured(1)


@wuglet.measure(tables=["mine"])
def ragged(study):
    return wuglet.Measured(tables={"mine": {"a": [1], "b": [1, 2]}})


@wuglet.measure(tables=["mine"])
def in_rows(study):
    return wuglet.Measured(tables={"mine": [{"a": 1}]})


@wuglet.measure()
def a_set(study):
    return wuglet.Measured({"words": {"dog"}})


@wuglet.measure(compared=["n"])
def unnamed(study):
    return wuglet.Measured(1)


@wuglet.measure()
def one_sentence(study):
    return wuglet.Measured(findings="It works.")


def test_one_declaration_reaches_the_folder_the_findings_and_the_comparison(tmp_path):
    mine = {"measures": [f"{__name__}.vocabulary"]}
    types = small_run(TINY | mine, folder=tmp_path / "with").summary["types"]
    small_run(TINY, folder=tmp_path / "without")
    loaded = wuglet.load(tmp_path / "with")
    assert loaded.summary["vocabulary"]["words"] == types
    assert f"It knows {types} words." in repr(loaded)
    assert loaded.codes["code"].tolist() == ["007", "1"]
    assert loaded.codes["note"].fillna("none").tolist() == ["=1+1", "none"]
    table = wuglet.compare([tmp_path]).fillna(-1)
    assert table[["words", "vocabulary_f"]].to_numpy().tolist() == [[types, 0.5], [-1, -1]]
    assert table["f"][0] == table["f"][1] > 1
    with pytest.raises(wuglet.InputError, match=r"overwrite its codes\.csv"):
        small_run(TINY | mine, folder=write(tmp_path / "used" / "codes.csv", "mine").parent)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing", "cannot import"),
        ("small_run", "must be declared with"),
        ("undeclared", "gives the table 'extra'"),
        ("usurper", "cannot have a table 'pairs'"),
        ("tokens", "already has a key 'tokens'"),
        ("ragged", "'mine' of ragged has columns of unequal length"),
        ("in_rows", "'mine' of in_rows must be a dict of lists"),
        ("a_set", "cannot hold the figures of a_set"),
        ("unnamed", "unnamed has `compared`"),
        ("one_sentence", "one_sentence must give its findings as a list"),
    ],
)
def test_a_faulty_measure_is_named(name, message):
    with pytest.raises(wuglet.InputError, match=message):
        small_run(TINY | {"measures": [f"{__name__}.{name}"]})


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=30))
def test_the_rand_index_is_that_of_scikit_learn(rows):
    from sklearn.metrics import adjusted_rand_score

    groups, labels = zip(*rows, strict=True)
    found = cluster_agreement(groups, labels)["adjusted_rand"]
    assert found == pytest.approx(adjusted_rand_score(labels, groups))


def test_clusters_are_pure_only_if_the_differences_between_vectors_follow_the_labels():
    random, labels = np.random.default_rng(0), np.arange(45) % 3
    base = random.normal(size=(45, 20))

    def purity(shifts):
        pairs, derived = [("a", "b")] * 45, base + 2 * np.eye(20)[shifts]
        found = cluster_pairs(pairs, labels.tolist(), base, derived, 0)["clusters"]["cluster"]
        return cluster_agreement(found, labels.tolist())["purity"]

    assert purity(labels) == 1
    assert purity(random.permutation(labels)) < 0.6


def f_by_sets(pairs, lemmas):
    family, forms = defaultdict(set), defaultdict(set)
    for pair in pairs:
        merged = {*pair, *family[pair[0]], *family[pair[1]]}
        family.update(dict.fromkeys(merged, merged))
    for word, own in lemmas.items():
        for lemma in own:
            forms[lemma].add(word)
    right = wrong = 0
    for word, own in lemmas.items():
        wanted, found = set().union(*map(forms.get, own)), {word} | family[word] & lemmas.keys()
        right += len(found & wanted) / len(wanted)
        wrong += len(found - wanted) / len(wanted)
    return 200 * right / (right + wrong + len(lemmas))


WORD, STEP = st.integers(0, 7), st.integers(0, 3)


@given(
    st.lists(st.sets(st.sampled_from("wxyz"), min_size=1, max_size=2), min_size=6, max_size=6),
    st.lists(st.tuples(WORD, WORD, STEP, STEP, st.booleans()), min_size=1, max_size=12),
)
def test_word_family_f_through_time_is_that_of_the_sets(lemmas, spells):
    words, steps = list("abcdefgh"), np.arange(4)
    gold = {word: sorted(own) for word, own in zip(words, lemmas, strict=False)}
    base, derived, start, length, kind = map(np.array, zip(*spells, strict=True))
    stop = np.minimum(start + length + 1, 4)
    history = LinkHistory(
        steps, steps, [[0]] * 4, words, base, derived, 0 * base, start, stop, kind
    )
    held = [np.flatnonzero(history.held_at(step) & kind) for step in steps]
    expected = [
        f_by_sets([(words[base[n]], words[derived[n]]) for n in rows], gold) for rows in held
    ]
    assert score_through_time(history, Gold("test", gold))["f"] == pytest.approx(expected)
