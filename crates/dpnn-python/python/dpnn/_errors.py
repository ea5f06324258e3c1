"""The package's exceptions and warnings."""

import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

# Beyond this many, the notes of one call share a single warning.
_MOST_WARNINGS = 10


class Error(Exception):
    """The base of every error that dpnn raises."""

    __module__ = "dpnn"


class DataError(Error, ValueError):
    """Rows or a model file that cannot be used."""

    __module__ = "dpnn"


class UpdateRefusedError(DataError):
    """New rows that are plainly not the model's series. The model is as it was."""

    __module__ = "dpnn"


class SettingError(Error, ValueError):
    """A keyword whose value breaks a rule."""

    __module__ = "dpnn"


class FileError(Error, OSError):
    """A file that cannot be read or written."""

    __module__ = "dpnn"


class Note(UserWarning):
    """Something that was left out, set aside or assumed."""

    __module__ = "dpnn"


class UnusableSeries(Note):
    """One series of many could not be used, and the result lacks it."""

    __module__ = "dpnn"


def warn(messages: Sequence[str], category: type[Note]) -> None:
    """Issue the warnings, as from the line that called this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    first, rest = list(messages[:_MOST_WARNINGS]), messages[_MOST_WARNINGS:]
    if rest:
        first.append(f"and {len(rest)} more: " + "; ".join(rest))
    for message in first:
        warnings.warn(message, category, stacklevel=level)
