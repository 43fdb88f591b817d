"""Graded production, from paradigms written out here so that only the speaker is on trial."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from invented import NOUN, SEEDS, VERB, Language, child, form
from wuglet.agents.grammar.form_index import FormIndex
from wuglet.agents.grammar.rewrites import rewrite_between
from wuglet.agents.paradigms import Paradigms
from wuglet.agents.production import Question, Speaker
from wuglet.corpora.speech import WordForm

REGULAR = [(s, s + "ud", s + "imo") for s in "bak dal fem gop kur lis mot nav pez rug".split()]
CHANGING = [(s + "ing", s + "ang", s + "ingimo") for s in "s r spr kl".split()]
SUPPLETIVE = ("go", "went", "goimo")


def speaker(rows, recall=0.9, forms=form, counts=1):
    """Each row is a lexeme and each column a slot."""
    words, width = [forms(word) for row in rows for word in row], len(rows[0])
    lexeme, slot = np.divmod(np.arange(len(words)), width)
    size = len(words)
    heard, productive = (np.ones(len(rows)) * counts)[lexeme], np.ones(width, bool)
    return Speaker(Paradigms(words, heard, lexeme * width, slot, productive, np.full(size, recall)))


def ask(speaker, stem, candidate=None, like=REGULAR[0][:2]):
    [answer] = speaker.answer(
        [Question(form(stem), *map(form, like), candidate and tuple(candidate))]
    )
    return answer._replace(sounds=answer.sounds and "".join(answer.sounds))


def test_a_stored_form_blocks_the_rule_as_far_as_it_is_remembered():
    speakers = [speaker([*REGULAR, SUPPLETIVE], recall) for recall in (0, 0.2, 0.6, 0.95)]
    went, goud = (
        [ask(one, "go", past).probability for one in speakers] for past in ("went", "goud")
    )
    assert went[0] == 0 < went[1] < went[2] < went[3]
    assert np.add(went, goud) == pytest.approx(1)
    assert ask(speakers[0], "go")[:2] == ("goud", "by rule")
    assert ask(speakers[-1], "go")[:2] == ("went", "by rote")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_form_is_remembered_as_far_as_it_was_heard(seed):
    language = Language(seed)
    language.inflect(30, NOUN)
    language.inflect(30, VERB)
    speech = language.utterances(8000)

    def recall_of_rare_and_common(**settings):
        paradigms = child(seed, **settings).hear(speech).paradigms
        placed, counts = paradigms.slot >= 0, paradigms.counts
        return [paradigms.recall[placed & some].mean() for some in (counts <= 2, counts >= 15)]

    rare, common = recall_of_rare_and_common()
    assert rare < common - 0.2
    assert recall_of_rare_and_common(half_recall=0.001) == pytest.approx([1, 1], abs=0.1)


def test_a_rule_that_only_the_commonest_words_take_is_seldom_extended():
    def spling(hearings):
        counts = [1] * len(REGULAR) + [hearings] * len(CHANGING) + [10_000]
        return ask(speaker([*REGULAR, *CHANGING, SUPPLETIVE], counts=counts), "spling").sounds

    assert (spling(1), spling(1000)) == ("splang", "splingud")


def test_rules_compete_by_their_reliability_for_such_stems():
    def spling(rows):
        return ask(speaker(rows), "spling", "splang").probability

    counterexamples = [(s, s + "ud", s + "imo") for s in "ping ting wing zing ding".split()]
    assert spling(REGULAR) == 0
    assert spling(REGULAR + CHANGING) > 0.5
    assert 0 < spling(REGULAR + CHANGING + counterexamples) < 0.5
    assert ask(speaker(REGULAR + CHANGING), "wop").sounds == "wopud"


def test_an_allomorph_spreads_to_a_sound_never_heard_before_it_by_its_features(monkeypatch):
    def sounded(word):
        return WordForm(word.upper(), tuple(word))

    rows = [(f"{c}a{last}", f"{c}a{last}z") for c in "bdkm" for last in "bdgmnl"]
    rows += [(f"{c}a{last}", f"{c}a{last}s") for c in "bdkm" for last in "ptk"]

    def plural_of_waf():
        question = Question(sounded("waf"), *map(sounded, rows[0]))
        return "".join(speaker(rows, forms=sounded).answer([question])[0].sounds)

    assert plural_of_waf() == "wafs"
    monkeypatch.setattr("wuglet.agents.grammar.form_index.features", lambda *_: [])
    assert plural_of_waf() == "wafz"


@given(
    st.one_of(
        st.sampled_from([row[0] for row in [*REGULAR, *CHANGING, SUPPLETIVE]]),
        st.from_regex(r"[bkw][aio]([kl]|ng)", fullmatch=True),
    ),
    st.floats(0, 1),
)
def test_the_probabilities_of_all_candidates_sum_to_at_most_one(stem, recall):
    one = speaker([*REGULAR, *CHANGING, SUPPLETIVE], recall)
    candidates = {stem, stem + "ud", stem + "imo", stem[:-3] + "a" + stem[-2:], "went", "zzz"}
    rated = {candidate: ask(one, stem, candidate).probability for candidate in candidates}
    assert min(rated.values()) == 0
    assert 0.99 < sum(rated.values()) <= 1 + 1e-9
    answer = ask(one, stem)
    assert answer.probability == rated[answer.sounds] == max(rated.values())


@pytest.mark.parametrize(("source", "target"), [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)])
def test_it_goes_from_any_form_to_any_other(source, target):
    like = REGULAR[0][source], REGULAR[0][target]
    knowing, ignorant = speaker([*REGULAR, SUPPLETIVE]), speaker(REGULAR)
    for row in (("wop", "wopud", "wopimo"), SUPPLETIVE):
        assert ask(knowing, row[source], like=like).sounds == row[target]
    if 1 in (source, target):
        assert ask(ignorant, SUPPLETIVE[source], like=like).sounds != SUPPLETIVE[target]


def test_with_no_such_transform_there_is_no_answer():
    answer = ask(speaker(REGULAR), "wop", "wopek", like=("bak", "bakek"))
    assert (answer.sounds, answer.probability) == (None, 0)


@given(st.lists(st.text("abc", min_size=1, max_size=4), min_size=2, max_size=30))
def test_a_growing_index_finds_what_rewriting_each_word_would(spellings):
    forms, index = [form(spelling) for spelling in spellings], FormIndex()
    rewrite = rewrite_between(forms[0].sounds, forms[1].sounds)
    for size in (len(forms) // 2, len(forms)):
        index.extend(forms[:size])
        words, sounds = np.arange(size), dict(zip(index.keys, index.sounds, strict=True))
        made = [rewrite.apply(one) for one in index.sounds]
        found = [sounds.get(key) for key in index.rewritten(rewrite, words)]
        assert found == [one if one in index.sounds else None for one in made]
        pairs = dict.fromkeys(zip(index.sounds, index.sounds[::-1], strict=True))
        _, taken = index.rewrites_between(words, words[::-1])
        assert [index.rewrites[n] for n in taken] == [rewrite_between(*pair) for pair in pairs]
