"""The other systems, each timed alone on the words that Wuglet hears: peers.py NAME PATH [CHILD]

It prints the seconds and the tokens that they stand for. Loading the words is not timed.
"""

import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from wuglet.corpora.loading import load_corpus
from wuglet.corpora.selection import select
from wuglet.corpora.stream import build_stream

Transcripts = list[list[list[str]]]
#: The online peers are given no more than this, or eng-na alone would take them an hour.
ONLINE_TOKENS = 750_000


def transcripts_of(path: str, child: str | None, most: float) -> Transcripts:
    selection = select(load_corpus([path], child=child), path)
    stream = build_stream([selection], lambda words: [()] * len(words))
    words = [stream.forms[token].spelling for token in stream.tokens.tolist()]
    starts = stream.tokens_before.tolist()
    return [
        [words[a:b] for a, b in pairwise(starts[first : last + 1])]
        for first, last in pairwise([0, *stream.ends.tolist()])
        if first < last and starts[last] <= most
    ]


def tokens_of(transcripts: Transcripts) -> list[str]:
    return [word for transcript in transcripts for utterance in transcript for word in utterance]


def morfessor_online(transcripts: Transcripts) -> Callable[[], object]:
    import morfessor

    morfessor.utils.show_progress_bar = False
    words = tokens_of(transcripts)
    return lambda: morfessor.BaselineModel().train_online((1, word) for word in words)


def morfessor_batch(transcripts: Transcripts) -> Callable[[], object]:
    import morfessor

    morfessor.utils.show_progress_bar = False
    model = morfessor.BaselineModel()
    model.load_data((1, word) for word in Counter(tokens_of(transcripts)))
    return model.train_batch


def word2vec_online(transcripts: Transcripts) -> Callable[[], object]:
    from gensim.models import Word2Vec

    def train() -> None:
        model = Word2Vec(min_count=1, workers=1)
        for number, transcript in enumerate(transcripts):
            model.build_vocab(transcript, update=number > 0)
            model.train(transcript, total_examples=len(transcript), epochs=1)

    return train


def linguistica(transcripts: Transcripts) -> Callable[[], object]:
    from linguistica import from_corpus

    words = tokens_of(transcripts)
    return lambda: from_corpus(words).signatures_to_stems()


def parse_only(path: str) -> None:
    import pylangacq

    warnings.simplefilter("ignore")
    for archive in [Path(path)] if path.endswith(".zip") else sorted(Path(path).glob("*.zip")):
        pylangacq.CHAT.from_zip(archive, strict=False)


PEERS = {
    "Morfessor online": (morfessor_online, ONLINE_TOKENS),
    "Morfessor batch": (morfessor_batch, float("inf")),
    "Word2Vec online": (word2vec_online, ONLINE_TOKENS),
    "Linguistica": (linguistica, float("inf")),
    "pylangacq": (None, float("inf")),
}


def main(name: str, path: str, child: str | None = None) -> None:
    prepare, most = PEERS[name]
    transcripts = transcripts_of(path, child, most)
    work = prepare(transcripts) if prepare else lambda: parse_only(path)
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start, len(tokens_of(transcripts)))


if __name__ == "__main__":
    main(*sys.argv[1:])
