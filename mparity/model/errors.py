"""Errors that are the user's to read."""


class MparityError(Exception):
    """A command cannot do its job. The message names the cause and, if there is one, the remedy."""


class CodecError(MparityError):
    """Bytes that were meant to hold values do not."""
