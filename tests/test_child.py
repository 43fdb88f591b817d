import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wuglet
from helpers import names, pair_set, small_run, write
from wuglet.agents.child.learner import ChildLearner
from wuglet.agents.child.suffix_memory import COUNTERS_PER_SUFFIX, SuffixMemory
from wuglet.agents.grammar.affix import tolerated
from wuglet.agents.meaning.counts import CountsMeaning
from wuglet.agents.settings import ChildSettings, CountsSettings
from wuglet.corpora.speech import Speech, WordForm


@pytest.fixture(scope="module")
def demo():
    return wuglet.run()


def test_it_recovers_the_generated_corpus(demo):
    assert {("$", "z"), ("$", "ih.ng"), ("$", "s")} <= set(names(demo)[:5])
    scores = demo.summary["scores"]
    assert scores["spurious"] == 0
    assert scores["pair_precision"] > 0.97
    assert scores["f"] > 90 > 60 > scores["baseline_f"]


def test_transforms_fire_inside_a_transcript(demo):
    first = demo.events.iloc[0]
    assert first["age_months"] == 18
    assert 0 < first["tokens_heard"] < 2500


def test_it_says_why(demo):
    accepted, refused = demo.why("song", "songs"), demo.why("mark", "market")
    assert accepted["verdict"] == "accepted"
    assert refused["verdict"].startswith("refused")
    assert accepted["meaning"] > 0 > refused["meaning"]
    cues = set(accepted) - {"verdict", "transform", "confidence", "similarity"}
    assert 1 / (1 + np.exp(-sum(accepted[cue] for cue in cues))) == pytest.approx(
        accepted["confidence"]
    )
    assert demo.why_transform("$", "z")["verdict"] == "held"
    assert demo.why_transform("$", "ah.t")["pairs"] >= 1
    assert demo.why_transform("$", "ah.t")["verdict"].startswith("refused")
    assert "does not know" in demo.why("dog", "zebra")["verdict"]


@pytest.mark.parametrize(
    ("stem", "like", "expected"),
    [
        ("w.ah.g", "dogs", "w.ah.g.z"),
        ("b.ih.k", "dogs", "b.ih.k.s"),
        ("g.ah.ch", "dogs", "g.ah.ch.[ai]h.z"),
        ("s.p.ow", "walked", "s.p.ow.d"),
        ("m.aa.t", "walked", "m.aa.t.[ai]h.d"),
        ("z.ih.b", "walking", "z.ih.b.ih.ng"),
    ],
)
def test_it_passes_a_wug_test(demo, stem, like, expected):
    assert re.fullmatch(expected, demo.inflect(stem, "dog" if like == "dogs" else "walk", like))


def test_it_says_when_it_cannot_yet():
    assert small_run({"corpus.demo_tokens": 200}).inflect("w.ah.g", "dog", "dogs") is None


def test_allomorphs_merge_and_morphemes_split(demo):
    affixes = [set(text.split()) for text in demo.affixes["allomorphs"]]
    assert {"z", "s", "ah.z", "ih.z"} in affixes
    assert any({"d", "t", "ih.d"} <= affix for affix in affixes)
    fit = demo.summary["induced_morphemes"]
    assert fit["morpheme"]["purity"] > fit["affix"]["purity"] + 0.1


def test_exceptions_are_kept_by_rote_after_a_time_of_overregularizing(demo):
    assert ("drink", "drank") in pair_set(demo)
    assert demo.inflect("drink", "walk", "walked") == "d.r.ae.ng.k"
    irregular = demo.wug_test.query("allomorph == 'irregular'").groupby("age_months").sum()
    assert irregular["overregularized"].max() > irregular["overregularized"].iloc[-1]


def test_paradigms_predict_unheard_forms(demo):
    result = small_run()
    predicted = {form for text in result.paradigms["predicted"] for form in text.split()}
    early, late = ({".".join(f.sounds) for f in run.learner.forms} for run in (result, demo))
    assert len(predicted - early) > 20
    assert len((predicted - early) & late) >= 10


def test_the_tolerance_principle():
    assert tolerated(100, 21)
    assert not tolerated(100, 22)
    assert not tolerated(4, 2)


def invented_language(path, forms_of, rounds=(400,)):
    """Talk that dwells on one stem at a time. `forms_of` is given the stem and the round."""
    chance = random.Random(0)
    stems = [
        "".join(chance.choice("ptkmnslrvd") + chance.choice("aeiou") for _ in "123") + "k"
        for _ in range(60)
    ]
    rows = ["age_months,speaker,text"]
    for age, length in enumerate(rounds, 20):
        for _ in range(length):
            stem = chance.choice(stems)
            forms = forms_of(stem, age - 20)
            rows += [f"{age},MOT,la {chance.choice(forms)} de {stem[::-1]}" for _ in range(8)]
    return write(path, "\n".join(rows))


def test_prefixes_and_bound_stems_are_learned_in_letters(tmp_path):
    corpus = invented_language(
        tmp_path / "t.csv", lambda stem, _: [stem + "o", stem + "a", "ku" + stem + "o"]
    )
    result = wuglet.run(corpus)
    found = {
        (side, *sorted(name))
        for side, name in zip(result.transforms["side"], names(result), strict=True)
    }
    assert result.summary["units"] == "letters"
    assert found == {("suffix", "a", "o"), ("prefix", "$", "ku")}
    assert result.inflect("blemo", "tako", "kutako") == "kublemo"
    assert "no %mor" in result.summary["unavailable"]["scores"]


def test_a_transform_is_retracted_when_its_evidence_fades(tmp_path):
    corpus = invented_language(
        tmp_path / "t.csv", lambda stem, age: [stem, stem + ("et" if age else "um")], [200] * 12
    )
    events = wuglet.run(corpus, overrides={"learner.half_life": 1}).events
    assert list(events.loc[events["s2"] == "um", "event"]) == ["adopted", "retracted"]
    assert list(events.loc[events["s2"] == "et", "event"]) == ["adopted"]


@given(st.integers(2, 6), st.lists(st.integers(2, 200), max_size=600))
def test_suffix_memory_is_bounded_and_keeps_heavy_hitters(n, affixes):
    memory, capacity = SuffixMemory(), COUNTERS_PER_SUFFIX * n
    memory.notice(affixes, n)
    assert len(memory.counters) <= capacity
    for affix in set(affixes):
        assert (
            0
            <= affixes.count(affix) - memory.counters.get(affix, 0)
            <= len(affixes) / (capacity + 1)
        )
    assert len(memory.take_turn(n)) <= n


@given(
    n=st.integers(2, 6),
    max_words=st.none() | st.integers(1, 40),
    stems=st.lists(st.text("abcá", min_size=1, max_size=5), min_size=1, max_size=25),
    affixes=st.lists(st.text("abc", max_size=3), min_size=1, max_size=8),
    seed=st.integers(0, 9),
)
def test_invariants_hold_on_any_input(n, max_words, stems, affixes, seed):
    settings = ChildSettings(n_suffixes=n, max_words=max_words, half_life=2)
    learner, numbers, chance = (
        ChildLearner(settings, CountsMeaning(CountsSettings()), seed),
        {},
        random.Random(seed),
    )
    for _ in range(8):
        words = [
            stem + chance.choice(affixes) for stem in chance.choices(stems, k=10) for _ in range(4)
        ]
        new = [WordForm(word, tuple(word)) for word in dict.fromkeys(words) if word not in numbers]
        tokens = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)
        learner.hear(Speech(tokens, np.array([len(tokens)], np.int32), new))
        before = learner.transforms()
        learner.consolidate()
        held, links = learner.footprint(), learner.links()
        assert len(learner.in_play) <= n
        assert held["suffix_counters"] <= COUNTERS_PER_SUFFIX * n
        assert held["hypotheses"] <= n * (n - 1)
        assert len(learner.pairs.rules) <= n * (n - 1) + len({*before, *learner.transforms()})
        assert held["words_held"] <= (max_words or len(numbers))
        assert (learner.lexicon.counts[np.r_[links.base, links.derived]] > 0).all()
        sizes = np.bincount(links.transform + 1, minlength=len(learner.transforms()) + 1)[1:]
        assert (sizes >= settings.min_pairs).all()
        learner.forget(1)


@pytest.mark.parametrize(
    ("budget", "measure"),
    [
        ({"learner.n_suffixes": 2}, "suffix_counters"),
        ({"learner.max_words": 300}, "words_held"),
        ({"embedding.max_contexts": 10}, "bytes"),
        ({"learner.half_life": 2}, "words_held"),
        ({"learner.attention": 0.2}, "words_held"),
    ],
)
def test_each_budget_lowers_what_is_held(budget, measure):
    limited, free = small_run(budget), small_run()
    assert limited.summary["peak"][measure] < free.summary["peak"][measure]
    assert ("$", "z") in names(limited)


def test_no_look_ahead():
    whole, early = small_run().events, small_run(stop_age=21).events
    assert 0 < len(early) < len(whole)
    assert early.equals(whole.head(len(early)))


def test_no_leak_from_mor_or_from_later_transcripts(demo_folder, tmp_path):
    for number, file in enumerate(sorted(demo_folder.iterdir())):
        write(tmp_path / "bare" / file.name, re.sub(r"%mor:.*\n", "", file.read_text()))
        if number < 5:
            write(tmp_path / "early" / file.name, file.read_text())
    assert wuglet.run(tmp_path / "bare").pairs.equals(wuglet.run(demo_folder).pairs)
    early = wuglet.run(tmp_path / "early")
    stopped = wuglet.run(demo_folder, stop_age=early.summary["last_age_months"])
    assert early.pairs.equals(stopped.pairs)
