"""How one form becomes another."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wuglet.corpora.speech import Sounds, shared_start

#: A rewrite is a rule once this many lexemes show it.
MIN_LEXEMES = 2


class Rewrite(NamedTuple):
    """Replace `old` by `new` at one side, or inside the word with `after` sounds still to come."""

    side: str
    old: Sounds
    new: Sounds
    after: int = 0

    def place(self) -> slice:
        """Where a word must have `old`."""
        side, old, _, after = self
        if side == "prefix" or not old:
            return slice(len(old))
        return slice(-after - len(old), -after or None)

    def needs(self) -> Iterable[tuple[int, str]]:
        """Each sound of `old`, after its place from that side."""
        return enumerate(self.old if self.side == "prefix" else self.old[::-1], self.after)

    def inverse(self) -> "Rewrite":
        return Rewrite(self.side, self.new, self.old, self.after)

    def apply(self, sounds: Sounds) -> Sounds | None:
        side, old, new, after = self
        if side == "suffix" and not old and not after:
            return sounds + new if sounds else None
        start = 0 if side == "prefix" else len(sounds) - after - len(old)
        stop = start + len(old)
        if start < 0 or len(old) == len(sounds) or sounds[start:stop] != old:
            return None
        return sounds[:start] + new + sounds[stop:]


@lru_cache(1 << 16)
def rewrite_between(base: Sounds, derived: Sounds) -> Rewrite:
    if derived[: len(base)] == base:
        return Rewrite("suffix", (), derived[len(base) :])
    start = shared_start(base, derived)
    end = shared_start(base[start:][::-1], derived[start:][::-1])
    old, new = base[start : len(base) - end], derived[start : len(derived) - end]
    if end and not start:
        return Rewrite("prefix", old, new)
    if shared_start(base[::-1], derived[::-1]) > start + 1:
        end = shared_start(base[::-1], derived[::-1])
        return Rewrite("prefix", base[:-end], derived[:-end])
    if end and len(old) == len(new) == 1:
        return Rewrite("suffix", old, new, end)
    return Rewrite("suffix", base[start:], derived[start:])
