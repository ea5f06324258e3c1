"""From a table to a result in one call."""

from typing import Any, Unpack

from . import _native
from ._inputs import to_input
from ._keywords import Options, Reading
from ._model import fit
from ._outputs import Backend, Style, report
from ._plot import Plot


def forecast(data: Any, *, backend: Backend | None = None, **options: Unpack[Options]) -> Any:
    """Forecast the next rows of one series, or of each of many.

    Parameters
    ----------
    data
        A pandas or polars frame or series, a mapping of names to arrays, an array of single values
        or of (low, high) rows, or the path of a file. Columns are found by their names and values,
        and `unique_id`, `ds`, `y` need no keyword.
    horizon
        How many rows ahead. By default the dates of the trailing rows that have no values, or 5.
    level
        The share of future ranges to enclose, or a list of them. By default 0.9.
    above, below
        Limits, for the chance that the high passes the one, or the low falls under the other.
    whole
        Whether row k stands for steps 1 to k together.
    floor, cap
        Bounds that no forecast passes.
    date, low, high, value, last, id
        The columns, where they are not found. `last=False` uses no last reading.
    per
        Joins the rows into hours, days, weeks, months or years.
    past, known
        Covariates that are observed with each row, and those that are also known ahead.
    backend
        The library of the result. By default that of `data`, or else pandas or polars.
    **options
        The command line's other flags, which `dpnn.Options` lists.

    Returns
    -------
    A frame with `id` if there are many series, then `date`, `step`, the expected range `low` and
    `high`, and `enclosure_low` and `enclosure_high`. Several levels give `enclosure_low_80` and so
    on, and limits give `chance_above` and `chance_below`.

    Raises
    ------
    DataError, SettingError, FileError
        One unusable series among many is only an `UnusableSeries` warning.
    """
    return fit(data, **options).forecast(backend=backend)


def plot(data: Any, *, title: str = "", **options: Unpack[Options]) -> Plot:
    """Draw the newest rows and their forecast. `data` and the keywords are as for `forecast`."""
    return fit(data, **options).plot(title=title)


def backtest(
    data: Any,
    *,
    test: int | None = None,
    forecasts: bool = False,
    backend: Backend | None = None,
    **options: Unpack[Options],
) -> Any:
    """Forecast each of the last rows from those before it, and score the forecasts.

    Parameters
    ----------
    data, backend, **options
        As for `forecast`.
    test
        How many of the last rows to test on. By default 30%, and at most 365.
    forecasts
        Whether to return each forecast beside what came, in place of the scores.

    Returns
    -------
    A frame with a row for each `step` and one for `"all"`. It has the share that was `enclosed`,
    the enclosure `score`, the bound `error` and more, beside those of simple baselines.
    """
    source = to_input(data)
    keywords = {**source.keywords, **options, "test": test}
    columns, remarks = _native.backtest(source.table, forecasts, keywords)
    report(remarks)
    return Style().after(source, remarks).frame(columns, backend)


def plot_backtest(
    data: Any, *, test: int | None = None, title: str = "", **options: Unpack[Options]
) -> Plot:
    """Draw what came within what was forecast, and mark the misses. See `backtest`."""
    source = to_input(data)
    keywords = {**source.keywords, **options, "test": test}
    svg, remarks = _native.plot_backtest(source.table, title, keywords)
    report(remarks)
    return Plot(svg)


def read(data: Any, *, backend: Backend | None = None, **reading: Unpack[Reading]) -> Any:
    """Read a CSV, TSV or xlsx file, or a frame, as the command line does.

    The result has `id` if there are many series, then `date`, `low` and `high`, and `last` and the
    covariates if there are any. Forecasting it gives the same numbers as forecasting `data`.
    """
    source = to_input(data)
    columns, remarks = _native.read(source.table, {**source.keywords, **reading})
    report(remarks)
    return Style().after(source, remarks).frame(columns, backend)
