"""The stored model, and what is answered from it alone."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from scripted import AGENT, PLURAL

import wuglet
from helpers import chat, small_run, write
from wuglet.agents.meaning.word_vectors import WordVectors
from wuglet.analysis.runs.run import Run
from wuglet.corpora.disk.storage import load_tree
from wuglet.corpora.speech import WordForm
from wuglet.simulate.output.model import Model
from wuglet.simulate.output.run_folder import read_model

WORDS = ["sing", "sings", "sang", "singer", "corn", "corner", "new", "news", "lost"]


@pytest.fixture(params=["as made", "as stored"])
def result(request, tmp_path):
    paradigms = wuglet.Paradigms(
        [WordForm(word, tuple(word)) for word in WORDS],
        counts=np.array([9.0, 5, 4, 3, 2, 2, 8, 1, 0]),
        lexeme=np.array([0, 0, 0, 3, 4, 5, 6, 7, 8]),
        slot=np.array([-1, 0, 1, -1, -1, -1, -1, -1, -1]),
        productive=np.array([True, False]),
    )
    links = wuglet.Links(np.zeros(3, int), np.arange(1, 4), np.array([0, -1, 1]), np.full(3, 0.75))
    tables = {
        "evidence": {
            "base": np.array([6, 0]),
            "derived": np.array([7, 3]),
            "transform": [PLURAL, None],
            "verdict": ["refused: unlike in use", "refused: not whole"],
            "surprise": np.array([2.5, 1]),
        },
        "hypotheses": {"transform": [PLURAL], "verdict": ["held"], "support": [7]},
        "doubts": {"word": np.array([5]), "doubt": np.array([0.25])},
    }
    values = np.array([[3, 4]] * 4 + [[1, 0], [4, 3]] + [[0, 0]] * 3)
    vectors = WordVectors(values, np.array([[0, 1]] * 5 + [[7, 0]] * 4), dimensions=3)
    model = Model("letters", "", None, 34, paradigms, [PLURAL, AGENT], links, vectors, tables)
    if request.param == "as stored":
        model.save(tmp_path)
        model = read_model(tmp_path)
    return wuglet.Result(Run({}), model)


def test_why_gives_the_learners_own_evidence_in_its_own_columns(result):
    expected = {"verdict": "refused: unlike in use", "transform": "suffix ($, s)", "surprise": 2.5}
    assert result.why("new", "news") == result.why("News", "new") == expected
    assert result.why_transform("s", "$")["support"] == 7


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ("sings", "sing", "accepted: linked by inflection"),
        ("sing", "sang", "accepted: linked by inflection, and kept whole"),
        ("sing", "singer", "accepted: linked by derivation"),
        ("sings", "sang", "accepted: both are forms of 'sing'"),
        ("corner", "corn", "refused: they are of different lexemes, though a held transform fits"),
        ("corn", "sing", "refused: they are of different lexemes, and no held transform fits"),
        ("sing", "lost", "refused: the learner does not know 'lost'"),
    ],
)
def test_why_has_a_verdict_where_the_learner_kept_no_evidence(result, first, second, verdict):
    assert result.why(first, second)["verdict"] == verdict


def test_such_a_verdict_tells_of_each_word_and_of_their_similarity(result):
    said = result.why("sang", "corner")
    assert said["'sang'"] == "a form of 'sing' in slot 2; its count is 4"
    assert said["'corner' doubt"] == 0.25
    assert said["similarity"] == pytest.approx(9 / 25)
    assert np.isnan(result.why("sing", "new")["similarity"])


def test_a_transform_that_was_not_weighed_is_judged_from_the_words(result):
    held = result.why_transform("$", "er")
    assert (held["verdict"], held["pairs"], held["linked"]) == ("held", 2, 1)
    other = result.why_transform("ing", "ang")
    assert other["verdict"].startswith("refused")
    assert (other["examples"], other["in_one_lexeme"]) == ("sing/sang", 1)
    assert "no two known words" in result.why_transform("$", "un", "prefix")["verdict"]


def test_sparse_vectors_are_reduced_on_request_and_keep_their_cosines(result):
    vectors = result.vectors()
    assert vectors.index_to_key == WORDS[:6]
    assert vectors.similarity("sang", "corner") == pytest.approx(9 / 25, abs=1e-4)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    return folder, small_run(folder=folder)


def ask(result):
    return (
        result.inflect("w.ah.g", "dog", "dogs"),
        result.why("dog", "dogs"),
        result.why("dog", "truck"),
        result.why_transform("$", "z"),
        result.vectors().vectors.tolist(),
    )


def test_the_model_alone_answers_as_the_run_did_without_any_learner(saved, tmp_path, monkeypatch):
    shutil.copy(saved[0] / "model.npz", tmp_path)
    monkeypatch.delattr(wuglet.Learner, "__init__")
    assert repr(ask(wuglet.load(tmp_path))) == repr(ask(saved[1]))


@pytest.mark.parametrize(
    ("units", "entries", "typed"),
    [
        ("phonemes", ["D AO1 G", "D AO1 G Z", "B AH1 G"], "/wʌɡ/"),
        ("ipa", ["D AO1 G", "D AO1 G Z", "B AH1 G"], "W AH1 G"),
        ("phonemes", ["d ɒ ɡ", "d ɒ ɡ z", "b ɐ ɡ"], "/wɒɡ/"),
    ],
)
def test_only_an_unheard_spelling_needs_the_lexicon(tmp_path, units, entries, typed):
    text = "dog\t{}\ndogs\t{}\nbug\t{}\n".format(*entries)
    own = {"corpus.lexicon": write(tmp_path / "sounds.txt", text), "units": units}
    corpus = write(tmp_path / "a.cha", chat(["*MOT: dog dogs ."]))
    wuglet.run(corpus, overrides=own, folder=tmp_path / "run", report=False)

    def read(*texts):
        result = wuglet.load(tmp_path / "run")
        return [(result.inflect(text, "dog", "dogs"), result._reader.read(text)) for text in texts]

    before = read("dog", typed, "bug")
    own["corpus.lexicon"].unlink()
    assert read("dog", typed) == before[:2]
    with pytest.raises(wuglet.InputError, match=r"'bug' was not heard.*sounds\.txt.*Put that back"):
        read("bug")


@pytest.mark.parametrize(
    ("typed", "written"),
    [("ih.z", "ah.z"), ("IH0 Z", "ah.z"), ("əz", "ah.z"), ("/ɪŋ/", "ih.ng"), ("IH0 NG", "ih.ng")],
)
def test_an_affix_may_be_typed_in_ipa_or_with_its_weak_vowel_as_ih(saved, typed, written):
    assert saved[1].why_transform("$", typed)["transform"] == f"suffix ($, {written})"


@pytest.mark.parametrize("typed", ["ing", "ed", "/ʁ/"])
def test_an_affix_in_sounds_that_the_model_lacks_is_refused(saved, typed):
    with pytest.raises(wuglet.InputError, match=f"'{typed}' is not .* dots between .* ih .* ng "):
        saved[1].why_transform("$", typed)


def test_an_affix_with_a_phoneme_that_was_never_heard_has_no_pairs(saved):
    assert not any("zh" in form.sounds for form in saved[1].model.forms)
    assert "no two known words" in saved[1].why_transform("$", "zh")["verdict"]


def test_asking_never_changes_the_model(saved, tmp_path):
    result = wuglet.load(saved[0])
    ask(result)
    replace(result.model).save(tmp_path)
    np.testing.assert_equal(load_tree(tmp_path / "model.npz"), load_tree(saved[0] / "model.npz"))


def test_a_result_shows_its_findings_and_the_package_its_names(saved):
    result = wuglet.load(saved[0])
    result.summary["children"] = ["<Ann>"]
    for shown in (repr(result), result._repr_html_()):
        assert f"F = {result.summary['scores']['f']:.1f}" in shown
    assert "&lt;Ann&gt;" in result._repr_html_()
    assert {"run", "load", "compare", "measure"} <= set(dir(wuglet))
    assert all(getattr(wuglet, name) for name in dir(wuglet))
