"""The keywords that the functions take. They are the command line's flags."""

from collections.abc import Sequence
from typing import Literal, TypedDict

Column = str | int
"""A column's name, or its number from 1."""


class Reading(TypedDict, total=False):
    """How to read a table. What is left out is found from its names and values."""

    date: Column | Sequence[Column] | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    no_dates: bool
    low: Column | None
    high: Column | None
    value: Column | None
    per: Literal["hour", "day", "week", "month", "year"] | None
    last: Column | Literal[False] | None
    id: Column | None
    past: Column | Sequence[Column] | None
    known: Column | Sequence[Column] | None
    absent: Literal["zero"] | None
    missing: str | float | Sequence[str | float] | None
    skip_bad_rows: bool
    sheet: Column | None
    decimal: Literal["point", "comma"] | None


class Question(TypedDict, total=False):
    """What to forecast."""

    horizon: int | None
    level: float | Sequence[float] | None
    above: float | None
    below: float | None
    whole: bool
    threads: int | None


class Options(Reading, Question, total=False):
    """How to read a table, what to forecast, and the forecaster's settings."""

    season: int | None
    floor: float | None
    cap: float | None
    seed: int | None
    method: Literal["auto", "bp", "bisection", "extension", "exact", "minimax"] | None
    lags: int | None
    hidden: int | None
    activation: str | None
    tolerance: float | None
    increment: float | None
