"""The researcher's own wug test, the English one, and the one drawn from %mor."""

import pytest

import wuglet
from helpers import chat, small_run, write
from wuglet import InputError
from wuglet.analysis.accuracy.corpus_items import draw_items
from wuglet.corpora.sounds.pronunciation import Pronouncer, Units
from wuglet.corpora.sounds.typed import FormReader

PROBES = """\
Stem;Like base;Like derived;Expected;Candidate;Stem type;rating;how;item;n
W AH1 G;Dog;dogs;w.ah.g.z;;voiced;6,5;a;007;1
/bɪk/;dog;dogs;/bɪkz/ /bɪks/;b.ih.k.z;voiceless;-1,25;b;008;2
d.ao.g;dog;dogs;dog;dogs;voiced;5;=c;009;3
w.ah.g;dog;zebra;w.ah.g.z;;voiced;NA;d;010;4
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
    assert probed.summary["wugs"]["unheard_models"] == ["zebra"]
    assert (probed.summary["wugs"]["marked"], probed.summary["wugs"]["correct"]) == (4, 2)


def test_sounds_typed_in_another_accent_are_still_the_known_word(probed):
    reader = FormReader(Pronouncer(Units("phonemes"), None, "eng"), probed.model.forms)
    assert reader.likeliest(reader.read("d.ao.g")) == ("d.aa.g", ("d", "aa", "g"))
    assert probed.inflect("b.ih.k", "d.ao.g", "D AO1 G Z") == "b.ih.k.s"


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


def speech(verbs):
    """Each verb's infinitive and first person plural, with %mor."""
    lines = []
    for verb, form in verbs.items():
        lines += [f"*MOT: vamos a {verb} .", f"%mor: co|vamos prep|a v|{verb}-INF ."]
        lines += [f"*MOT: ya {form} hoy .", f"%mor: adv|ya v|{verb}-1P&PRES adv|hoy ."]
    return lines


def test_a_production_test_is_drawn_from_any_language_with_mor(tmp_path):
    stems = [a + b + c for a in "bdgpt" for b in ("al", "or", "in") for c in "kf"]
    verbs = {f"{stem}ar": f"{stem}amos" for stem in stems} | {"ser": "somos"}
    late = {"lumbar": "lumbamos"}
    for name, age, lines in (
        ("a", "2;0.0", speech(verbs) * 8 + speech(late)[:2] + speech({"ir": "fuimos"})),
        ("b", "2;7.0", speech(verbs | late) + speech({"mirar": ""})[:2]),
    ):
        write(tmp_path / "es" / f"{name}.cha", chat(lines, age).replace("eng", "spa"))
    result = wuglet.run(
        tmp_path / "es", overrides={"probes.corpus_every": 6}, folder=tmp_path / "run"
    )
    early, last = (rows for _, rows in result.production.groupby("tokens_heard"))
    assert dict(last.groupby("group").size()) == {"regular": 31, "irregular": 1}
    assert last["category"].nunique() == 1
    assert list(early.query("group == 'regular, unheard'")["expected"]) == ["lumbamos"]
    assert list(last["correct"]) == list(last["produced"] == last["expected"])
    assert (
        result.summary["production"]["regular_produced"]
        == last.query("group == 'regular'")["correct"].mean()
    )
    assert (tmp_path / "run" / "figures" / "production_by_category.png").exists()
    few = wuglet.run(tmp_path / "es", overrides={"probes.corpus_items": 6}, report=False)
    assert dict(few.production.tail(6).groupby("group").size()) == {"regular": 5, "irregular": 1}


def test_a_production_probe_never_shows_its_own_answer():
    words = [f"{stem}{end}" for stem in ("ba", "do", "ki", "mu", "ne", "po") for end in ("", "t")]
    cells = [(word, f"verb {word[:2]}", "past" * (len(word) > 2), 9) for word in words]
    items = draw_items(cells, {word: tuple(word) for word in words}, 100)
    assert [item.expected for item in items] == [[word] for word in words[1::2]]
    for item in items:
        assert item.models
        assert item.stem not in [base for base, _ in item.models]


def test_the_report_draws_each_column(tmp_path):
    header = "stem,like_base,like_derived,expected,candidate,$<b>/kind,onset,freq\n"
    onsets = ["b", "d", "g", "p", "t", "k", "m", "n", "f"] * 2
    rows = [
        f"{c}.ah.g,dog,dogs,{c}.ah.g.z,{c}.ah.g.{'sz'[n % 2]},_$a^{n % 2}$,{c},{n}.5\n"
        for n, c in enumerate(onsets)
    ]
    file = write(tmp_path / "p.csv", header + "".join(rows))
    small_run({"probes.path": file}, folder=tmp_path / "run", report=True)
    drawn = {path.stem for path in (tmp_path / "run" / "figures").glob("prob*.png")}
    by = {f"probes_by_{name}" for name in ("_b_kind", "onset", "freq")}
    assert drawn == {"probes", "probability_and_freq", *by}
    assert "0.5 to 4.5 (5)" in (tmp_path / "run" / "figures" / "probes_by_freq.svg").read_text()
    assert "<b>" not in (tmp_path / "run" / "report.html").read_text()
