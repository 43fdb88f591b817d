"""The error that users see."""


class InputError(ValueError):
    """A file or setting that Wuglet cannot use. The message names it and the fix."""


class NoSpeechError(InputError):
    """The corpus is sound, but there is nothing to hear with these settings."""
