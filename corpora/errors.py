"""The error that users see."""


class InputError(ValueError):
    """A file or setting that Wuglet cannot use. The message names it and the fix."""
