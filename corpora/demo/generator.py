"""A generated corpus in valid CHAT, whose %mor tier is its ground truth."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path, PurePosixPath

from wuglet.corpora.corpus import SYNTHETIC_CORPUS
from wuglet.corpora.demo.vocabulary import IRREGULAR_PASTS, IRREGULAR_PLURALS, NAMES, TOPICS
from wuglet.corpora.disk.cache import digest
from wuglet.corpora.disk.storage import write_text
from wuglet.corpora.errors import InputError
from wuglet.corpora.loading import Source
from wuglet.corpora.readers.chat import read_chat
from wuglet.corpora.readers.sources import Document
from wuglet.corpora.readers.transcript import Address, Skips, Transcript

NOTICE = (
    "This corpus is synthetic, so its results say nothing about children. For real data, "
    "make a free account at https://talkbank.org, download a CHILDES corpus as a zip, and run "
    "wuglet corpus.path=Brown.zip corpus.child=Eve"
)
FIRST_AGE, LAST_AGE = 18, 48
_TOKENS_PER_TRANSCRIPT = 2500
_TOPIC_CHANGE, _WORD_CHANGE, _CHILD_TURN = 0.02, 0.25, 0.3

# Capitals are slots: Noun, Verb, Adjective and Person, with any inflection after the hyphen.
_ADULT_FRAMES = (
    "look at the N .", "do you want the N ?", "that's a A N .", "where is the N ?",
    "can you V the N ?", "let's V it .", "do you want to V ?", "it's in the N .",
    "look at all the N-PL .", "do you want some N-PL ?", "those N-PL are A .",
    "you're V-PRESP the N .", "are you V-PRESP ?", "P-AUX V-PRESP on the N .",
    "you V-PAST the N .", "we V-PAST it yesterday .", "P V-3S the N .", "she V-3S it .",
    "that's P-POSS N .", "the N-COP A .", "this one is A-CP .", "V it A-LY .",
)  # fmt: skip
# The child's frames, each with the age in months from which it is used.
_CHILD_FRAMES = (
    (0, "N ."), (0, "V ."), (0, "more N ."), (21, "V N ."), (22, "V-PRESP N ."),
    (24, "two N-PL ."), (25, "N in N ."), (26, "V on N ."), (29, "P-POSS A N ."),
    (32, "I V-PAST the N ."), (35, "she V-3S a A N ."), (38, "the N-COP in the N ."),
    (41, "P-AUX V-PRESP the N-PL ."),
)  # fmt: skip
_FUNCTION_WORDS = {
    word: item
    for item in (
        "v|look prep|at det:art|the mod|do pro:per|you v|want det:art|a pro:int|where mod|can "
        "pro:per|it inf|to prep|in prep|on qn|all qn|some det:dem|those pro:sub|we pro:sub|she "
        "adv:tem|yesterday det:dem|this pro:indef|one qn|more det:num|two pro:sub|I"
    ).split()
    for word in [item.partition("|")[2]]
} | {
    "that's": "pro:dem|that~cop|be&3S",
    "it's": "pro:per|it~cop|be&3S",
    "you're": "pro:per|you~aux|be&PRES",
    "let's": "v|let~pro:obj|us",
    "is": "cop|be&3S",
    "are": "cop|be&PRES",
}
_POS = {"N": "n", "V": "v", "A": "adj", "P": "n:prop"}
_ENDINGS = {"PL": "s", "3S": "s", "PRESP": "ing", "PAST": "ed", "CP": "er", "LY": "ly"}
_CLITICS = {"POSS": "~poss|s", "COP": "~cop|be&3S", "AUX": "~aux|be&3S"}


def _spell(stem: str, ending: str) -> str:
    if re.search("[^aeiou]y$", stem) and ending != "ing":
        return stem[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return stem + ("es" if re.search("(s|x|z|sh|ch)$", stem) else "s")
    if ending == "ly":
        return stem + ending
    if stem.endswith("ie") and ending == "ing":
        return stem[:-2] + "ying"
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem):
        return stem + stem[-1] + ending
    return stem.removesuffix("e") + ending


class _Conversation:
    """Talk that stays on a topic, and on a word within it, for a while."""

    def __init__(self, generator: random.Random, age: float) -> None:
        self.random, self.age = generator, age
        self.topic = generator.choice(TOPICS)
        self.in_focus: dict[str, str] = {}

    def _stem(self, slot: str) -> str:
        if slot not in self.in_focus or self.random.random() < _WORD_CHANGE:
            words = NAMES if slot == "P" else self.topic["NVA".index(slot)].split()
            grown = 0.4 + 0.6 * (self.age - FIRST_AGE) / (LAST_AGE - FIRST_AGE)
            known = words[: max(2, round(len(words) * grown))]
            zipf = list(accumulate(1 / rank for rank in range(1, len(known) + 1)))
            self.in_focus[slot] = self.random.choices(known, cum_weights=zipf)[0]
        return self.in_focus[slot]

    def _word(self, token: str, by_child: bool) -> tuple[str, str]:
        slot, _, marker = token.partition("-")
        if slot not in _POS:
            return token, _FUNCTION_WORDS.get(token, token)
        stem = self._stem(slot)
        pos = {"PRESP": "part", "LY": "adv"}.get(marker, _POS[slot])
        item = f"{pos}|{stem}"
        if not marker:
            return stem, item
        if marker in _CLITICS:
            return f"{stem}'s", item + _CLITICS[marker]
        regular = _spell(stem, _ENDINGS[marker])
        irregular = {"PL": IRREGULAR_PLURALS, "PAST": IRREGULAR_PASTS}.get(marker, {}).get(stem)
        if irregular and by_child and self.random.random() < 0.2:
            return f"{regular} [: {irregular}] [*]", f"{item}&{marker}"
        return (irregular, f"{item}&{marker}") if irregular else (regular, f"{item}-{marker}")

    def utterance(self) -> tuple[str, int]:
        """A main tier with its %mor, and how many words an adult said in it."""
        if self.random.random() < _TOPIC_CHANGE:
            self.topic, self.in_focus = self.random.choice(TOPICS), {}
        by_child = self.random.random() < _CHILD_TURN
        frames = (
            [f for age, f in _CHILD_FRAMES if age <= self.age][-6:] if by_child else _ADULT_FRAMES
        )
        frame = self.random.choice(frames).split()
        words, items = zip(*(self._word(token, by_child) for token in frame), strict=True)
        if not by_child and frame[0] == "are":
            items = ("aux|be&PRES", *items[1:])
        said = re.sub(r"\ba (?=[aeiou])", "an ", " ".join(words))
        speaker = "CHI" if by_child else "MOT"
        return f"*{speaker}:\t{said}\n%mor:\t{' '.join(items)}\n", 0 if by_child else len(words) - 1


def generate(tokens: int, seed: int) -> Iterator[tuple[str, str]]:
    """The names and texts of transcripts with about this many adult words in all."""
    generator = random.Random(seed)
    count = max(2, round(tokens / _TOKENS_PER_TRANSCRIPT))
    for number in range(count):
        age = FIRST_AGE + (LAST_AGE - FIRST_AGE) * number / (count - 1)
        years, days = divmod(int(age * 30), 360)
        written = f"{years};{days // 30:02}.{days % 30:02}"
        lines = [
            "@UTF8\n@Begin\n@Languages:\teng\n",
            "@Participants:\tCHI Robin Target_Child, MOT Mother\n",
            f"@ID:\teng|{SYNTHETIC_CORPUS}|CHI|{written}||||Target_Child|||\n",
            f"@ID:\teng|{SYNTHETIC_CORPUS}|MOT|||||Mother|||\n",
            "@Comment:\tSynthetic speech generated by Wuglet. No child or adult said this.\n",
        ]
        conversation, heard = _Conversation(generator, age), 0
        while heard < tokens / count:
            text, words = conversation.utterance()
            lines.append(text)
            heard += words
        yield f"robin{number + 1:05}.cha", "".join([*lines, "@End\n"])


def demo_source(tokens: int, seed: int) -> Source:
    texts = cache(lambda: list(generate(tokens, seed)))

    def read(skips: Skips, wanted: object) -> Iterator[tuple[Address, Transcript]]:
        for name, text in texts():
            document = Document(name, PurePosixPath("Robin", name), text, False)
            yield Address(0, str(document.name), 0), next(read_chat(document))

    content = digest(tokens, seed, TOPICS, _ADULT_FRAMES, _CHILD_FRAMES)
    return Source(content, "the generated corpus", read)


def write_demo(folder: Path, tokens: int, seed: int) -> None:
    if any(folder.glob("robin*.cha")):
        raise InputError(f"{folder}: it already holds generated transcripts. Name a new folder.")
    for name, text in generate(tokens, seed):
        write_text(folder / name, text)
