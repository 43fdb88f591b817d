"""Limits on input, far above any real corpus, so that a wrong file is refused quickly."""

from wuglet.corpora.errors import InputError

MAX_FILES = 100_000
MAX_UNPACKED_BYTES = 4 << 30
MAX_FILE_BYTES = 1 << 30
MAX_CHAT_BYTES = 64 << 20
MAX_UTTERANCE_WORDS = 10_000
MAX_WORD_LETTERS = 200


def check_limit(where: object, amount: int, limit: int, what: str, fix: str) -> None:
    if amount > limit:
        raise InputError(f"{where}: {amount:,} {what}, and the limit is {limit:,}. {fix}")
