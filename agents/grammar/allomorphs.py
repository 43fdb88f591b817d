"""Merging transforms that are allomorphs of one affix, such as z, s and ih.z."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from wuglet.agents.frames import Frames, trust
from wuglet.agents.interface import Links, Transform
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import PHONEME_FEATURES, Sounds

#: The cosine that two transforms' shifts in frames need, if they sound alike and if not.
_ALIKE_SHIFT, _UNLIKE_SHIFT = 0.12, 0.5
#: Allomorphs divide the stems between them, so few of the rarer one's may take both.
_SHARED_STEMS = 0.2
_VOICING = frozenset({"voiced", "voiceless"})


def merge_allomorphs(
    transforms: list[Transform], links: Links, frames: Frames, counts: Array
) -> list[list[int]]:
    """Group the transforms' places. `links` must hold no whole links."""
    weights = trust(counts[links.derived])
    base, derived = (
        frames.profiles(words, links.transform, weights, len(transforms))
        for words in (links.base, links.derived)
    )
    # A transform's difference vector: how its derived forms' frames differ from its bases'.
    shifts = np.sqrt(derived) - np.sqrt(base)
    shifts /= np.maximum(np.linalg.norm(shifts, axis=1, keepdims=True), 1e-9)
    cosines = (shifts @ shifts.T).tolist()
    likely = [
        (-cosines[a][b], a, b)
        for a, b in combinations(range(len(transforms)), 2)
        if transforms[a][:2] == transforms[b][:2]
        and cosines[a][b]
        >= (_ALIKE_SHIFT if _sound_alike(transforms[a], transforms[b]) else _UNLIKE_SHIFT)
    ]
    groups = [[place] for place in range(len(transforms))]
    for _, a, b in sorted(likely):
        # One stem may be heard with both ah.z and ih.z, which differ only in a weak vowel.
        variants = consonant_skeleton(transforms[a].s2) == consonant_skeleton(transforms[b].s2)
        if groups[a] is not groups[b] and (variants or _complementary(links, groups[a], groups[b])):
            merged = sorted(groups[a] + groups[b])
            for place in merged:
                groups[place] = merged
    return [group for place, group in enumerate(groups) if group[0] == place]


def _complementary(links: Links, first: list[int], second: list[int]) -> bool:
    a, b = (set(links.base[np.isin(links.transform, g)].tolist()) for g in (first, second))
    return len(a & b) <= _SHARED_STEMS * min(len(a), len(b))


def _sound_alike(first: Transform, second: Transform) -> bool:
    """Whether the affixes' outermost sounds are the same, but for voicing."""
    edge = 0 if first.side == "prefix" else -1
    if not (first.s2 and second.s2):
        return False
    a, b = first.s2[edge], second.s2[edge]
    known = a in PHONEME_FEATURES and b in PHONEME_FEATURES
    return a == b or (known and PHONEME_FEATURES[a] ^ PHONEME_FEATURES[b] == _VOICING)


@lru_cache(4096)
def consonant_skeleton(sounds: Sounds) -> Sounds:
    """The sounds with all vowels made one, so that ah.z and ih.z match."""
    return tuple("V" if "vowel" in PHONEME_FEATURES.get(sound, ()) else sound for sound in sounds)
