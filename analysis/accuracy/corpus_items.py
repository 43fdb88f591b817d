"""Drawing the items of a production test from the paradigms that a corpus's %mor shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

from wuglet.corpora.speech import Sounds, shared_start

#: A change is regular if this many of a category's stems make it, and this share of them.
REGULAR_STEMS, REGULAR_SHARE = 5, 0.03
#: An irregular form must be heard this often, or it is as likely a slip in %mor.
_IRREGULAR_TOKENS = 5
_MODELS = 4

#: For each lemma and category, how often each word was heard in it.
_Paradigms: TypeAlias = dict[str, dict[str, Counter[str]]]


class Item(NamedTuple):
    category: str
    stem: str
    #: `regular` or `irregular`.
    kind: str
    expected: Sequence[str]
    #: Regular pairs of the category from other lemmas, the most familiar first.
    models: Sequence[Sequence[str]]


class _Cell(NamedTuple):
    stem: str
    #: The commonest first.
    words: list[str]
    change: tuple[Sounds, Sounds]
    tokens: int
    #: How often the rarer of the stem and the word was heard.
    familiarity: int


def draw_items(
    readings: Iterable[Sequence[Any]], sounds: Mapping[str, Sounds], most: int
) -> list[Item]:
    """From rows of word, class and lemma, category and count. The sample takes no seed."""
    classes: dict[str, _Paradigms] = defaultdict(lambda: defaultdict(lambda: defaultdict(Counter)))
    for word, lemma, category, count in readings:
        if sounds.get(word):
            classes[lemma.split()[0]][lemma][category][word] += count
    items = [
        item
        for word_class in sorted(classes)
        for category, cells in sorted(_cells(classes[word_class], sounds).items())
        for item in _items(category or f"uninflected {word_class}", cells)
    ]
    items.sort(key=lambda item: crc32(f"{item.stem} {item.category}".encode()))
    regular, irregular = ([i for i in items if i.kind == kind] for kind in ("regular", "irregular"))
    # Irregular forms are few, and a plain sample would say little of them.
    irregular = irregular[: max(most // 3, most - len(regular))]
    return sorted(irregular + regular[: most - len(irregular)])


def _cells(paradigms: _Paradigms, sounds: Mapping[str, Sounds]) -> dict[str, list[_Cell]]:
    """By category. The stem is the uninflected form, or else that which most lemmas have."""
    lemmas = Counter(category for own in paradigms.values() for category in own)
    commonest = max(sorted(lemmas), key=lemmas.__getitem__)
    citation = "" if 2 * lemmas[""] >= lemmas[commonest] else commonest
    cells = defaultdict(list)
    for _, own in sorted(paradigms.items()):
        if citation not in own:
            continue
        stem, heard = own[citation].most_common(1)[0]
        for category, counts in own.items():
            words = [word for word, _ in counts.most_common()]
            base, derived, tokens = sounds[stem], sounds[words[0]], counts[words[0]]
            # A form that sounds like its stem tests nothing.
            if derived != base:
                cell = _Cell(stem, words, _change(base, derived), tokens, min(heard, tokens))
                cells[category].append(cell)
    return cells


def _change(base: Sounds, derived: Sounds) -> tuple[Sounds, Sounds]:
    start, end = shared_start(base, derived), shared_start(base[::-1], derived[::-1])
    return (base[:-end], derived[:-end]) if end > start else (base[start:], derived[start:])


def _items(category: str, cells: list[_Cell]) -> Iterator[Item]:
    stems = Counter(cell.change for cell in cells)
    enough = max(REGULAR_STEMS, REGULAR_SHARE * len(cells))
    regular = [cell for cell in cells if stems[cell.change] >= enough]
    familiar = sorted(regular, key=lambda cell: -cell.familiarity)[:_MODELS]
    for cell in cells:
        kind = "regular" if stems[cell.change] >= enough else "irregular"
        models = [(one.stem, one.words[0]) for one in familiar if one.stem != cell.stem]
        if models and (kind == "regular" or cell.tokens >= _IRREGULAR_TOKENS):
            yield Item(category, cell.stem, kind, cell.words, models)
