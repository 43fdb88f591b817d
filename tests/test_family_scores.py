import pandas as pd
import pytest

from helpers import small_run, write
from wuglet.analysis.accuracy.family_scores import best_match, family_f, valid_affixes
from wuglet.analysis.accuracy.gold import Gold, read_gold


def pairs(*rows):
    return pd.DataFrame([row.split() for row in rows]).set_axis(
        ["base", "derived", "side", "s1", "s2"][: len(rows[0].split())], axis="columns"
    )


def test_a_family_can_match_only_one_paradigm():
    paradigms = [{"a", "b", "c"}, {"d", "e"}]
    assert best_match(pairs("a b", "b x", "x c", "d e"), paradigms) == 100
    assert best_match(pairs("a b", "b c", "c d", "d e"), paradigms) == 60
    assert best_match(pairs("x y"), paradigms) == 40


def test_family_f_is_the_runs_own_on_its_inflections(tmp_path):
    path = write(tmp_path / "gold.csv", "word,lemmas\ndog,dog\ndogs,dog\ncat,dog\nthe,the\na,the\n")
    result = small_run({"analysis.gold": path, "corpus.demo_tokens": 10_000})
    found = family_f(result.pairs.query("kind == 'inflection'"), read_gold(path))
    assert found == pytest.approx(result.summary["scores"]["f"], abs=0.01)
    assert result.summary["scores"]["baseline_f"] < found < 100


def test_an_affix_counts_once_however_many_transforms_have_it():
    gold = Gold("", {stem + end: [stem] for stem in "abc" for end in ("", "s", "d", "x")})
    rows = [
        f"{stem}{s1.strip('$')} {stem}{s2} suffix {s1} {s2}"
        for stem in "abc"
        for s1, s2 in ("$s", "$d", "sd")
    ]
    found = valid_affixes(pairs(*rows, "a ax suffix $ x"), gold)
    assert found == {("suffix", "s"), ("suffix", "d")}
