"""Telling the errors that are the user's to mend from bugs."""

import errno

from wuglet.corpora.errors import InputError

OUT_OF_MEMORY = (
    "there is not enough memory. Close other programs, hear less (corpus.max_age, stop_age), cap "
    "the learner (learner.memory_mb) or, in a sweep, run fewer at once (workers=1)."
)
# What loading a library and starting a thread say when they are refused memory.
_REFUSED_MEMORY = ("failed to map segment", "can't start new thread")


def explain(error: BaseException) -> str | None:
    """A short message with the fix; None for a bug."""
    if isinstance(error, InputError):
        return str(error)
    if (
        isinstance(error, MemoryError)
        or getattr(error, "errno", None) == errno.ENOMEM
        or any(words in str(error) for words in _REFUSED_MEMORY)
    ):
        return OUT_OF_MEMORY
    if isinstance(error, OSError):
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        fix = (
            "Free some space, then run again or resume."
            if full
            else "Check the path and its permissions."
        )
        cause = "the disk is full" if full else error.strerror or str(error)
        return f"{error.filename or 'cannot write'}: {cause}. {fix}"
    return None
