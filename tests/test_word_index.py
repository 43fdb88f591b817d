"""Two stems or endings are the same just if their sounds are, as brute force confirms."""

from itertools import product

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from invented import form
from wuglet.agents.child.contrasts import find_contrasts, in_order
from wuglet.agents.lexicon import Lexicon

# A small alphabet makes many words alike. The example overflows a byte, and every table by sound.
WORDS = st.lists(st.text("abá", min_size=1, max_size=7), min_size=1, max_size=25)
HAN = [chr(0x4E00 + n) + "的" * (n % 2) for n in range(300)]
# These collide under every polynomial hash modulo a small power of two.
THUE_MORSE = ["".join("ab"[(n.bit_count() + flip) % 2] for n in range(32)) for flip in (0, 1)]


def indexed(words, exact=True):
    lexicon = Lexicon()
    lexicon.forms.extend(map(form, words))
    lexicon.count(np.arange(len(words)))
    return lexicon, lexicon.index(exact)


def one_to_one(ids, texts):
    return len(set(ids)) == len(set(texts)) == len(set(zip(ids, texts, strict=True)))


@given(WORDS)
@example(HAN)
@example(THUE_MORSE)
def test_ids_are_equal_just_if_the_sounds_are(words):
    _, index = indexed(words)
    cuts = [(n, cut) for n, word in enumerate(words) for cut in range(len(word) + 1)]
    where = np.array(cuts).T
    assert one_to_one(index.stem_ids(*where), [words[n][:cut] for n, cut in cuts])
    assert one_to_one(index.ending_ids(*where), [words[n][cut:] for n, cut in cuts])


@given(WORDS)
def test_only_stems_overlook_an_accent(words):
    words = [*words, "a"]
    _, index = indexed(words, exact=False)
    assert one_to_one(
        index.stem_ids(index.words, index.lengths), [word.replace("á", "a") for word in words]
    )
    assert one_to_one(index.ending_ids(index.words, 0 * index.lengths), words)


@given(WORDS, st.lists(st.text("abá", max_size=3), max_size=8), st.sampled_from([1, -1]))
def test_contrasts_are_all_the_pairs_that_part_at_two_of_the_affixes(words, affixes, way):
    """Read backwards, a prefix is a suffix."""
    lexicon, index = indexed([word[::way] for word in words])
    coded = {
        "".join(chr(lexicon.alphabet.get(sound, 99)) for sound in affix[::-1]): affix
        for affix in ["", *affixes]
    }
    order = in_order(list(coded))
    found = find_contrasts(index, "suffix" if way == 1 else "prefix", order, index.words, 1)
    expected = [
        (a, b, len(first) - len(coded[s1]), i, j)
        for (i, s1), (j, s2) in product(enumerate(order), repeat=2)
        if i < j and coded[s1][:1] != coded[s2][:1]
        for a, first in enumerate(words)
        if first.endswith(coded[s1]) and (stem := first.removesuffix(coded[s1]))
        for b, second in enumerate(words)
        if second == stem + coded[s2]
    ]
    assert sorted(zip(*found[:5], strict=True)) == sorted(expected)
