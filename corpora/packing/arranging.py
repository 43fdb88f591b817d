"""Making a corpus of packed speech: in age order, each transcript once, and in one language."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wuglet.corpora.arrays import Array, offsets
from wuglet.corpora.children.roster import Entry
from wuglet.corpora.corpus import Corpus, Foreign, Markup, Recording
from wuglet.corpora.errors import NoSpeechError
from wuglet.corpora.packing.packer import Packed, PackedMarkup, narrowed
from wuglet.corpora.readers.transcript import Skips
from wuglet.corpora.terms.languages import UNDETERMINED, language_code
from wuglet.corpora.terms.notes import Omission, UtteranceNote, WordNote
from wuglet.corpora.terms.roles import ADULT_ROLES, TARGET_CHILD

#: Two children may well have the same few utterances at the same age, but not this many.
_SURELY_A_COPY = 20
#: A language that no transcript is mainly in must lead by this many words to be the one heard.
_TO_OVERRULE_HEADERS = 100

#: An entry, and the place of its transcript among those packed.
Placed = tuple[Entry, int]


class _Piece(NamedTuple):
    """Where a recording's tokens and utterances are among those packed, and the lengths kept."""

    tokens: slice | Array
    turns: slice | Array
    lengths: Array


def arrange(
    packed: Packed,
    read_markup: Callable[[], PackedMarkup],
    chosen: list[Placed],
    language: str | None,
    where: str,
    skips: Skips,
    hashes: dict[str, str],
    key: str,
) -> Corpus:
    chosen = distinct(packed, chosen, skips)
    spoken = words_spoken(packed, chosen)
    language = _language(spoken, {entry.language for entry, _ in chosen}, language, where)
    foreign = [
        Foreign(chosen[n][0].age, role, code, count)
        for n, role, code, count in spoken
        if code not in (language, "")
    ]
    mixed = {n for n, _, code, _ in spoken if code not in (language, "")}
    heard = {n for n, _, code, _ in spoken if code in (language, "")}
    skips.add("transcripts with no word of the language heard", count=len(mixed - heard))
    kept = [n for n in range(len(chosen)) if n in heard or n not in mixed]
    entries, places = zip(*(chosen[n] for n in kept), strict=True)
    pieces = _pieces(packed, places)
    pieces = [
        _in_language(piece, packed, entry.language, language) if n in mixed else piece
        for n, entry, piece in zip(kept, entries, pieces, strict=True)
    ]
    roles = sorted({role for _, role in packed.people} | {TARGET_CHILD})
    role_of = np.array([roles.index(role) for _, role in packed.people], int)
    codes = np.array([code for code, _ in packed.people], str)
    seen_by = {
        code: narrowed(np.where(codes == code, roles.index(TARGET_CHILD), role_of))
        for code in {entry.code for entry in entries}
    }
    speakers = [
        seen_by[entry.code].take(packed.speakers[piece.turns])
        for entry, piece in zip(entries, pieces, strict=True)
    ]
    return Corpus(
        recordings=[
            Recording(
                *(one.name, one.corpus, one.child, one.age, one.stems_only),
                *(one.age_from_name, one.doubt, packed.unreadable[place]),
            )
            for one, place in zip(entries, places, strict=True)
        ],
        language=language,
        words=packed.words,
        roles=roles,
        sizes=np.array([len(piece.lengths) for piece in pieces], np.int64),
        flaws=packed.flaws[list(places)],
        lengths=np.concatenate([piece.lengths for piece in pieces], dtype=np.int32),
        speakers=np.concatenate(speakers),
        tokens=_of_tokens(packed.writings[:, 0], packed, pieces),
        read_markup=partial(_markup, packed, read_markup, pieces),
        foreign=foreign,
        skips=skips,
        hashes=hashes,
        key=key,
    )


def _pieces(packed: Packed, places: Sequence[int]) -> list[_Piece]:
    turns = [slice(*ends) for ends in pairwise(offsets(packed.sizes).tolist())]
    # Quicker than adding up every utterance's length.
    words = np.bincount(packed.spoken[:, 0], packed.spoken[:, 3], len(turns))
    tokens = [slice(*ends) for ends in pairwise(offsets(words).tolist())]
    return [_Piece(tokens[place], turns[place], packed.lengths[turns[place]]) for place in places]


def _of_tokens(of_writings: Array, packed: Packed, pieces: list[_Piece]) -> Array:
    values = narrowed(of_writings)
    return np.concatenate([values.take(packed.tokens[piece.tokens]) for piece in pieces])


def _markup(packed: Packed, read: Callable[[], PackedMarkup], pieces: list[_Piece]) -> Markup:
    markup = read()
    return Markup(
        mor_items=markup.mor_items,
        word_notes=[
            WordNote(said, written, replacement, part, tuple(errors), tuple(suffixes), *rest)
            for said, written, replacement, part, errors, suffixes, *rest in markup.word_notes
        ],
        utterance_notes=[
            UtteranceNote(tuple(postcodes), tuple(marks), tuple(map(Omission._make, omissions)))
            for postcodes, marks, omissions in markup.utterance_notes
        ],
        tags=np.concatenate([markup.tags[piece.tokens] for piece in pieces]),
        notes=_of_tokens(packed.writings[:, 1], packed, pieces),
        remarks=np.concatenate([markup.remarks[piece.turns] for piece in pieces]),
        # An utterance that has lost foreign words is partial too.
        partial=np.concatenate(
            [markup.partial[turns] | (kept < packed.lengths[turns]) for _, turns, kept in pieces]
        ),
    )


def distinct(packed: Packed, chosen: list[Placed], skips: Skips) -> list[Placed]:
    """By age, then by names that do not depend on how the files were handed over."""
    found: dict[tuple[str, float, str], Placed] = {}
    for entry, place in chosen:
        # A name that comes from a folder is another in each copy.
        by_speech = not entry.named and packed.sizes[place] >= _SURELY_A_COPY
        whose = "" if by_speech else entry.label.casefold()
        content = (packed.digests[place], round(entry.age, 6), whose)
        if content in found:
            skips.add("transcripts given twice", entry.name)
        else:
            found[content] = entry, place
    return sorted(found.values(), key=lambda placed: in_order(placed[0]))


def in_order(entry: Entry) -> tuple[float, str, str, str]:
    name = entry.name.rpartition("/")[2]
    return entry.age, entry.corpus.casefold(), entry.child.casefold(), name.casefold()


def words_spoken(packed: Packed, chosen: list[Placed]) -> list[tuple[int, str, str, int]]:
    """Rows of a place in `chosen`, a role, a language and a number of words."""
    numbers = {place: n for n, (_, place) in enumerate(chosen)}
    rows = []
    for place, speaker, language, count in packed.spoken[
        np.isin(packed.spoken[:, 0], list(numbers))
    ].tolist():
        code, role = packed.people[speaker]
        own = code == chosen[numbers[place]][0].code
        rows.append(
            (numbers[place], TARGET_CHILD if own else role, packed.languages[language], count)
        )
    return rows


def _language(
    spoken: list[tuple[int, str, str, int]], declared: set[str], asked: str | None, where: str
) -> str:
    """Empty if the corpus does not say, in which case it is whatever the user says."""
    adults: Counter[str] = Counter()
    everyone: Counter[str] = Counter()
    for _, role, code, count in spoken:
        everyone[code] += count
        adults[code] += count * (role in ADULT_ROLES)
    for code in declared:
        adults[code] += _TO_OVERRULE_HEADERS
    ranked = sorted(everyone, key=lambda code: (-adults[code], -everyone[code], code))
    if not asked:
        return next((code for code in ranked if code != UNDETERMINED), "")
    language = language_code(asked)
    if language not in everyone and "" not in everyone:
        raise NoSpeechError(
            f"corpus.language: {where} has no words in '{asked}'. Choose from: {', '.join(ranked)}."
        )
    return language


def _in_language(piece: _Piece, packed: Packed, own: str, language: str) -> _Piece:
    """A transcript without its foreign words."""
    wanted = np.array([(code or own) in (language, "") for code in packed.languages])
    keep = wanted[packed.writings[packed.tokens[piece.tokens], 2]]
    left = np.diff(offsets(keep)[offsets(piece.lengths)])
    return _Piece(np.r_[piece.tokens][keep], np.r_[piece.turns][left > 0], left[left > 0])
