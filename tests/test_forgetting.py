"""Limits on the online learner's words, memory and attention, each against a run without it."""

import pytest

from invented import NOUN, SEEDS, Language, child, pairs

pytestmark = pytest.mark.parametrize("seed", SEEDS)


@pytest.fixture
def language(seed):
    language = Language(seed)
    language.inflect(30, NOUN, weight=10)
    language.inflect(100, NOUN, weight=0.3)
    return language


def test_over_max_words_the_rarest_are_forgotten_with_their_links(seed, language):
    speech = language.utterances(15_000)
    free, limited = (child(seed, max_words=limit).hear(speech) for limit in (None, 200))
    assert limited.learner.footprint()["words_held"] == 200
    assert free.learner.footprint()["words_held"] > 260
    assert limited.joins(pairs(language.lexemes[:30])) > 0.85
    assert len(limited.links) < len(free.links) - 15
    assert all(limited.count(word) for pair in limited.links for word in pair)


def test_counts_halve_with_each_half_life_until_the_word_is_gone(seed, language):
    speech, common = language.utterances(6000), language.lexemes[0]["one"]
    lasting, fading = (child(seed, half_life=months).hear(speech) for months in (None, 6))
    heard = lasting.count(common)
    for pupil in (lasting, fading):
        pupil.learner.forget(months=12)
        pupil.consolidated()
    assert (lasting.count(common), fading.count(common)) == (heard, pytest.approx(heard / 4))
    assert fading.joins(pairs(language.lexemes[:5])) == 1
    for pupil in (lasting, fading):
        pupil.learner.forget(months=120)
    assert len(lasting.links) > 25
    assert fading.links == {}
    assert fading.hear(3 * speech).joins(pairs(language.lexemes[:30])) > 0.85


def test_attention_takes_in_a_share_of_whole_utterances(seed, language):
    speech = language.utterances(10_000)
    full, partial = (child(seed, attention=share).hear(speech) for share in (1, 0.3))
    assert full.paradigms.counts.sum() == 5 * len(speech)
    assert partial.paradigms.counts.sum() == pytest.approx(0.3 * 5 * len(speech), rel=0.15)
    assert partial.paradigms.counts.sum() % 5 == 0
    assert 15 < len(partial.links) < len(full.links)
