"""Time Wuglet beside its peers, and write the figures into docs/speed.md."""

import platform
import random
import tempfile
from collections.abc import Callable
from itertools import accumulate, product
from pathlib import Path
from string import ascii_lowercase

from joblib import cpu_count
from manual import Rows, options_for, publish_all
from peers import ONLINE_TOKENS, PEERS
from timing import Stopwatch, Timing

from wuglet.corpora.children.listing import cohort

CORPORA = {
    "Eve": ("brown-plus/Brown.zip", "Eve"),
    "Brown+": ("brown-plus",),
    "Spanish": ("spanish",),
    "eng-na": ("eng-na",),
}
VARIANTS = (
    *("learner=child", "embedding=none", "embedding=lsa", "embedding=word2vec"),
    *("learner=lignos", "learner=tenenbaum", "learner=schone"),
)
ONLINE_PEER = "Morfessor online"
#: Each with its number of seeds.
_COHORTS = (
    *(("brown-plus", 1), ("brown-plus", 3)),
    *(("eng-na/Gleason.zip", 1), ("eng-na/HSLLD.zip", 1)),
)
_QUIET = "report=false"
_ENDINGS = ("", "a", "en", "is", "ot", "ulu", "emos", "ing")
_TOKENS_FOR_EACH_TYPE = 4


class Speed:
    """Each public method is a section of the page."""

    def __init__(self, watch: Stopwatch, data: Path, scratch: Path, vectors: Path | None) -> None:
        self._watch, self._data, self._scratch, self._vectors = watch, data, scratch, vectors

    def _on_each(self, measure: Callable[[list[str]], Timing], *more: str) -> list[Timing]:
        keys = ("corpus.path", "corpus.child")
        return [
            measure([*(f"{key}={one}" for key, one in zip(keys, corpus, strict=False)), *more])
            for corpus in self._corpora()
        ]

    def _corpora(self) -> list[tuple[str, ...]]:
        return [(str(self._data / path), *child) for path, *child in CORPORA.values()]

    def default(self) -> Rows:
        watch = self._watch
        yield f"{cpu_count()} cores, Python {platform.python_version()}", *CORPORA
        cached, api = (self._on_each(measure, _QUIET) for measure in (watch.command, watch.api))
        yield "words heard", *(f"{one.tokens:,}" for one in cached)
        yield "seconds, cached", *map(_seconds, cached)
        yield "seconds through the API", *map(_seconds, api)
        peer = [watch.peer(ONLINE_PEER, *corpus) for corpus in self._corpora()]
        yield f"{ONLINE_PEER}'s words a second", *(f"{one.rate:,.0f}" for one in peer)
        for name, ours in (("the command's, as a multiple", cached), ("the API's", api)):
            yield name, *(f"{a.rate / b.rate:.1f}" for a, b in zip(ours, peer, strict=True))
        yield "seconds, with the report", *map(_seconds, self._on_each(watch.command))
        cold = self._on_each(lambda words: watch.command(words, cold=True), _QUIET)
        yield "seconds, with an empty cache", *map(_seconds, cold)
        sizes = (
            f"{a.mebibytes:.0f} / {b.mebibytes:.0f}" for a, b in zip(cached, cold, strict=True)
        )
        yield "peak MiB, cached / empty", *sizes

    def starting(self) -> Rows:
        yield "command", "seconds"
        yield "`wuglet --help`", _seconds(self._watch.bare(["--help"]))
        yield "a mistyped key", _seconds(self._watch.bare(["learner.n_sufixes=3"], succeeds=False))
        yield (
            "a run on 100 words",
            _seconds(self._watch.command(["corpus.demo_tokens=100", _QUIET])),
        )

    def vocabulary(self) -> Rows:
        yield "text", "words heard", "seconds", "× the first", "peak MiB"
        texts = {
            f"generated, {types:,} types": _write_text(self._scratch / f"{types}.txt", types)
            for types in (30_000, 300_000)
        }
        first = None
        for name, path in (
            texts | {"the Turkish Bible": self._data / "bibles/Turkish.txt"}
        ).items():
            one = self._watch.command([f"corpus.path={path}", "units=letters", _QUIET])
            first = first or one
            ratio = f"{one.seconds / first.seconds:.1f}"
            yield name, f"{one.tokens:,}", _seconds(one), ratio, f"{one.mebibytes:.0f}"

    def cohorts(self) -> Rows:
        yield "cohort", "runs", "seconds", "through the API, summed", "ratio", "with the report"
        for corpus, seeds in _COHORTS:
            path = str(self._data / corpus)
            words = [f"corpus.path={path}", "corpus.child=each", f"seed=range({seeds})"]
            runs = [
                [words[0], f"corpus.child={child}", f"seed={seed}"]
                for child, seed in product(cohort([path]), range(seeds))
            ]
            sweep, api = self._watch.sweep_and_api([*words, _QUIET], runs)
            ratio = f"{sweep.seconds * cpu_count() / api.seconds:.2f}"
            whole = self._watch.command(words)
            yield corpus, len(runs), _seconds(sweep), _seconds(api), ratio, _seconds(whole)

    def learners(self) -> Rows:
        yield "seconds", *CORPORA
        variants = [[variant] for variant in VARIANTS]
        if self._vectors:
            variants.append(["embedding=pretrained", f"embedding.path={self._vectors}"])
        for words in variants:
            yield (
                f"`{words[0]}`",
                *map(_seconds, self._on_each(self._watch.command, _QUIET, *words)),
            )
        for name, (_, most) in PEERS.items():
            timings = (self._watch.peer(name, *corpus) for corpus in self._corpora())
            yield name + "\\*" * (most == ONLINE_TOKENS), *map(_seconds, timings)


def _seconds(timing: Timing) -> str:
    return f"{timing.seconds:.2f}" if timing.seconds < 10 else f"{timing.seconds:.0f}"


def _write_text(path: Path, types: int) -> Path:
    """Stems of three to five letters with five endings each: the shorter, the more look-alikes."""
    chance = random.Random(0)
    words: dict[str, None] = {}
    while len(words) < types:
        stem = "".join(chance.choices(ascii_lowercase, k=chance.randint(3, 5)))
        words |= dict.fromkeys(stem + ending for ending in chance.sample(_ENDINGS, 5))
    vocabulary = list(words)[:types]
    zipf = list(accumulate(1 / rank for rank in range(1, types + 1)))
    more = chance.choices(vocabulary, cum_weights=zipf, k=types * (_TOKENS_FOR_EACH_TYPE - 1))
    chance.shuffle(tokens := vocabulary + more)
    path.write_text("".join(f"{' '.join(tokens[n : n + 8])} .\n" for n in range(0, len(tokens), 8)))
    return path


def main() -> None:
    names = [name for name in vars(Speed) if not name.startswith("_")]
    parser = options_for(__doc__, names)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as scratch:
        watch = Stopwatch(Path(cache), options.repeats)
        speed = Speed(watch, options.data, Path(scratch), options.vectors)
        publish_all({name: getattr(speed, name) for name in names}, options)


if __name__ == "__main__":
    main()
