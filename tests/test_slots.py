"""Lexemes and slots. Each test also runs without the mechanism, or the evidence, that it tests."""

from collections import Counter

import numpy as np
import pytest

import invented
from invented import NOUN, SEEDS, VERB, Language, child, pairs
from wuglet.agents.child import learner
from wuglet.agents.child.irregulars import Irregulars
from wuglet.agents.grammar import lexemes, slots
from wuglet.agents.paradigms import NO_SLOT
from wuglet.corpora.speech import WordForm

pytestmark = pytest.mark.parametrize("seed", SEEDS)


def slot_of(pupil, some, name):
    """The slot that most of these forms are in."""
    found = Counter(pupil.slot(one[name]) for one in some if pupil.count(one[name]))
    [(slot, count)] = found.most_common(1)
    assert slot != NO_SLOT
    assert count > found.total() / 2
    return slot


def never_merge_cells(monkeypatch):
    monkeypatch.setattr(slots, "merge_cells", lambda forms, cell, *_: np.arange(cell.max() + 1))


def no_irregulars(monkeypatch):
    monkeypatch.setattr(learner, "find_irregulars", lambda *_: Irregulars.none())


def test_allomorphs_chosen_by_sound_share_a_slot(seed, monkeypatch):
    language = Language(seed)
    hard = language.inflect(25, NOUN, "CVCVF", F="ptk")
    soft = language.inflect(25, NOUN | {"many": "zu"}, "CVCVF", F="mnl")
    language.inflect(30, VERB)
    speech = language.utterances(12_000)
    pupil = child(seed).hear(speech)
    assert slot_of(pupil, hard, "many") == slot_of(pupil, soft, "many")
    assert slot_of(pupil, hard, "many") != slot_of(pupil, hard, "one")
    assert pupil.says("wuwum", *hard[0].values()).sounds == "wuwumzu"
    assert pupil.says("wuwut", *soft[0].values()).sounds == "wuwutek"
    never_merge_cells(monkeypatch)
    assert child(seed).hear(speech).says("wuwum", *hard[0].values()).sounds != "wuwumzu"


def test_cells_that_follow_different_sounds_need_be_less_alike_in_frames(seed):
    def share_a_slot(first_sounds, second_sounds):
        language = Language(seed)
        first = language.inflect(25, NOUN, "CVCVF", F=first_sounds)
        second = language.inflect(25, NOUN | {"many": "zu"}, "CVCVF", F=second_sounds)
        language.inflect(30, VERB)
        # No cosine is this high, so frames alone cannot join them.
        pupil = child(seed, slot_likeness=1.1, slot_sounds=0.3).hear(language.utterances(12_000))
        return slot_of(pupil, first, "many") == slot_of(pupil, second, "many")

    assert share_a_slot("ptk", "mnl")
    assert not share_a_slot("ptk", "ptk")


def test_allomorphs_chosen_by_class_share_a_slot(seed, monkeypatch):
    language = Language(seed)
    first = language.inflect(30, {"to": "ar", "we": "amos", "past": "aba"})
    second = language.inflect(30, {"to": "ir", "we": "imos", "past": "uye"})
    speech = language.utterances(12_000)
    example = first[0]["to"], first[0]["past"]
    pupil = child(seed).hear(speech)
    assert slot_of(pupil, first, "past") == slot_of(pupil, second, "past")
    assert slot_of(pupil, first, "past") != slot_of(pupil, first, "we")
    assert pupil.says("wuwupar", *example).sounds == "wuwupaba"
    assert pupil.says("wuwupir", *example).sounds == "wuwupuye"
    never_merge_cells(monkeypatch)
    assert child(seed).hear(speech).says("wuwupir", *example).sounds != "wuwupuye"


def test_lexemes_fall_into_inflection_classes(seed):
    language = Language(seed)
    first = language.inflect(30, {"one": "", "many": "ek", "of": "ol"})
    second = language.inflect(30, {"one": "", "many": "zu", "of": "imi"})
    speech = language.utterances(12_000)

    def purity(**settings):
        pupil = child(seed, **settings).hear(speech)
        classes = pupil.learner.words.inflection_class
        a, b = (
            Counter(classes[pupil.numbers[x["one"]]] for x in some if pupil.count(x["one"]))
            for some in (first, second)
        )
        return (a | b).total() / (a + b).total()

    assert purity() > 0.85
    assert purity(classes=1) < 0.6


def test_one_sound_serves_two_slots_in_two_classes(seed):
    language = Language(seed)
    nouns, verbs = language.inflect(40, NOUN), language.inflect(40, VERB | {"he": "ek"})
    speech = language.utterances(15_000)

    def slots_of_ek(**settings):
        pupil = child(seed, **settings).hear(speech)
        return {slot_of(pupil, nouns, "many"), slot_of(pupil, verbs, "he")}

    assert len(slots_of_ek()) == 2
    assert len(slots_of_ek(classes=1)) == 1


def test_a_lexemes_two_forms_of_one_sound_show_two_slots(seed, monkeypatch):
    language = Language(seed)
    # The apostrophe is silent, as it is in dog's.
    nouns = language.inflect(50, NOUN | {"owner": "'ek"})
    language.inflect(30, VERB)
    speech = language.utterances(18_000)
    monkeypatch.setattr(invented, "form", lambda w: WordForm(w, tuple(w.replace("'", ""))))
    pupil = child(seed).hear(speech)
    assert slot_of(pupil, nouns, "many") != slot_of(pupil, nouns, "owner")
    monkeypatch.setattr(slots, "_split", lambda words, *_: np.zeros(len(words), bool))
    pupil = child(seed).hear(speech)
    assert slot_of(pupil, nouns, "many") == slot_of(pupil, nouns, "owner")


def test_an_affix_that_common_stems_lack_derives_unless_many_others_have_it(seed):
    def joined(chosen, **settings):
        language = Language(seed)
        verbs = language.inflect(220, VERB)
        for verb in verbs[chosen]:
            verb["manner"] = verb["now"] + "lis"
        pupil = child(seed, **settings).hear(language.utterances(50_000))
        return pupil.joins(pairs(verbs[chosen], "now", "manner"))

    common, rare, many_rare = slice(0, 18), slice(120, 210, 5), slice(120, 220, 2)
    assert joined(rare) < 0.2
    assert min(joined(common), joined(many_rare), joined(rare, inflection_reach=0)) > 0.7


def test_a_derived_word_is_linked_but_is_a_lexeme_of_its_own(seed, monkeypatch):
    language = Language(seed)
    language.inflect(60, NOUN)
    verbs = language.inflect(40, VERB)
    agents = [
        language.add({"one": verb["now"] + "ar", "many": verb["now"] + "arek"}, 0.4, like=verb)
        for verb in verbs[:20]
    ]
    derivations = [(verb["now"], agent["one"]) for verb, agent in zip(verbs, agents, strict=False)]
    speech = language.utterances(18_000)
    pupil = child(seed).hear(speech)
    assert len(set(derivations) & set(pupil.links)) >= 15
    assert pupil.joins(derivations) < 0.25
    assert pupil.joins(pairs(agents)) > 0.75
    assert pupil.joins(pairs(verbs)) > 0.9
    assert pupil.says("wuwup", *derivations[0]).sounds == "wuwupar"
    monkeypatch.setattr(lexemes, "stands_bare", lambda index, *_: np.zeros(len(index), bool))
    assert child(seed).hear(speech).joins(derivations) > 0.75


def test_a_prefix_that_common_stems_lack_derives(seed):
    def joined(chosen):
        language = Language(seed)
        verbs = language.inflect(80, VERB)
        for verb in verbs[chosen]:
            verb["not"] = "un" + verb["now"]
        pupil, own = (
            child(seed).hear(language.utterances(22_000)),
            pairs(verbs[chosen], "now", "not"),
        )
        assert len(set(own) & set(pupil.links)) > 12
        return pupil.joins(own)

    assert joined(slice(30, 70, 2)) < 0.2 < 0.8 < joined(slice(0, 20))


def with_irregular_pasts(seed, past):
    language = Language(seed)
    language.inflect(40, NOUN)
    regular, irregular = language.inflect(60, VERB), language.inflect(8, VERB, weight=2)
    for verb in irregular:
        verb["past"] = past(language, verb["now"])
    return language, regular, irregular


def altered(language, stem):
    return stem[:3] + language.stem("UCC", U=[v for v in "aeiou" if v != stem[3]])[:2]


@pytest.mark.parametrize(
    "past", [altered, lambda language, _: language.stem()], ids=["irregular", "suppletive"]
)
def test_a_form_that_no_rule_gives_fills_its_lexemes_gap(seed, past, monkeypatch):
    language, regular, irregular = with_irregular_pasts(seed, past)
    speech = language.utterances(25_000)
    example = regular[0]["now"], regular[0]["past"]

    def said_rightly(pupil):
        return np.mean([pupil.says(v["now"], *example).sounds == v["past"] for v in irregular])

    pupil = child(seed).hear(speech)
    assert said_rightly(pupil) >= 0.6
    assert slot_of(pupil, irregular, "past") == slot_of(pupil, regular, "past")
    assert pupil.says("wuwup", *example).sounds == "wuwupud"
    no_irregulars(monkeypatch)
    assert said_rightly(child(seed).hear(speech)) <= 0.25


def test_forms_compete_for_a_gap(seed):
    """Each rival is good enough for the gap, as it shows when the other is never said."""
    language, _, irregular = with_irregular_pasts(seed, altered)
    rivals = [
        language.add({"past": altered(language, verb["now"])}, verb.weight / 3, like=verb)
        for verb in irregular
    ]

    def taken():
        pupil = child(seed).hear(language.utterances(25_000))
        return np.array(
            [
                [
                    bool(pupil.count(x["past"]) and pupil.joins([(verb["now"], x["past"])]))
                    for x in (verb, rival)
                ]
                for verb, rival in zip(irregular, rivals, strict=True)
            ]
        )

    both = taken()
    assert both.any(1).mean() >= 0.6
    assert both.all(1).mean() <= 0.25
    for verb in irregular:
        verb.shares["past"] = 0
    assert taken()[:, 1].mean() >= 0.6


def test_an_affix_with_too_many_exceptions_is_not_productive(seed):
    def productive(without):
        language = Language(seed)
        language.inflect(30, NOUN)
        verbs = language.inflect(60, VERB)
        for verb in verbs[without]:
            verb.shares["past"] = 0
        pupil = child(seed).hear(language.utterances(25_000))
        assert pupil.paradigms.productive[slot_of(pupil, verbs, "ongoing")]
        how = pupil.says("wuwup", verbs[1]["now"], verbs[1]["past"]).how
        return pupil.paradigms.productive[slot_of(pupil, verbs, "past")], how

    assert productive(without=slice(0, 60, 20)) == (True, "by rule")
    assert productive(without=slice(0, 60, 2)) == (False, "by analogy")
