"""The researcher's own wug test, the English one, and the one drawn from %mor."""

import pytest

import wuglet
from helpers import small_run, write
from wuglet import InputError

PROBES = """\
Stem;Like base;Like derived;Expected;Candidate;Stem type;rating;how;item;n
W AH1 G;Dog;dogs;w.ah.g.z;;voiced;6,5;a;007;1
/bɪk/;dog;dogs;/bɪkz/ /bɪks/;b.ih.k.z;voiceless;-1,25;b;008;2
d.ao.g;dog;dogs;dog;dogs;voiced;5;=c;009;3
w.ah.g;dog;the;w.ah.g.z;;voiced;NA;d;010;4
g.ah.ch;dog;dogs;;g.ah.ch.ih.z;hissing;6;e;011;about 5
"""


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probed")
    file = write(folder / "probes.csv", PROBES)
    small_run({"probes.path": file, "corpus.demo_tokens": 60_000}, folder=folder / "run")
    return wuglet.load(folder / "run")


def test_expected_answers_are_marked(probed):
    last = probed.wugs.tail(5)
    assert list(last["produced"]) == ["w.ah.g.z", "b.ih.k.s", "d.ao.g.z", "", "g.ah.ch.ah.z"]
    assert list(last["correct"].fillna("unmarked")) == [True, True, False, False, "unmarked"]
    assert (probed.summary["wugs"]["marked"], probed.summary["wugs"]["correct"]) == (4, 2)


def test_the_probability_is_the_candidates_or_else_the_answers(probed):
    produced, wrong, right, unanswered, in_another_accent = probed.wugs["probability"].tail(5)
    assert min(produced, right, in_another_accent) > 0.5 > wrong >= unanswered == 0
    last = probed.wugs.tail(5)
    r = probed.summary["wugs"]["correlations"]["rating"]
    assert r == pytest.approx(last["rating"].corr(last["probability"]), abs=1e-3)


def test_other_columns_are_carried_along_as_typed(probed):
    last = probed.wugs.tail(5)
    assert list(last["stem"][:2]) == ["W AH1 G", "/bɪk/"]
    assert list(last["stem_sounds"][:3]) == ["w.ah.g", "b.ih.k", "d.aa.g"]
    assert list(last["Stem type"]) == ["voiced", "voiceless", "voiced", "voiced", "hissing"]
    assert list(last["rating"].fillna(0)) == [6.5, -1.25, 5, 0, 6]
    assert list(last["probe_how"]) == ["a", "b", "=c", "d", "e"]
    assert last["item"].iloc[0] == "007"
    assert "n is taken as text, not numbers, since it holds 'about 5'" in repr(probed)
    assert probed.wugs.groupby("age_months").size().eq(5).all()


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        ("dog,dog,dogs,w.u.g", {}, "line 2: the expected 'w.u.g' has no pronunciation"),
        ("dog,,dogs,", {}, "line 2: the like_base '' is empty"),
        ("w.ah.g,dog,dogs,", {"units": "letters"}, "this run is in letters"),
        ("", {}, "it has 0 probes"),
    ],
)
def test_a_faulty_probe_is_named(tmp_path, rows, settings, message):
    file = write(tmp_path / "p.csv", f"stem,like_base,like_derived,expected\n{rows}\n")
    with pytest.raises(InputError, match=rf"p\.csv.*{message}"):
        small_run({"probes.path": file}, **settings)


def test_the_english_test_counts_each_affix_once(probed):
    novel = probed.wug_test.query("allomorph != 'irregular' and age_months == age_months.max()")
    right = novel.groupby("morpheme")["correct"].sum()
    summary = probed.summary["wug_test"]
    assert (len(right), summary["items"]) == (5, 75)
    assert summary["correct"] == right[["plural", "past_regular", "progressive"]].sum() > 60


def test_a_run_in_ipa_is_shown_in_ipa():
    result = small_run({"corpus.demo_tokens": 60_000}, units="ipa")
    assert "ɪ.ŋ" in set(result.transforms["s2"])
    assert result.inflect("/wʌg/", "dog", "dogs") == "w.ʌ.ɡ.z"
    assert result.inflect("g.ah.ch", "dog", "dogs") == "ɡ.ʌ.tʃ.ə.z"
    assert result.summary["wug_test"]["correct"] > 60
