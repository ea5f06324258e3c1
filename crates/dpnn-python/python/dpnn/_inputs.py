"""Frames, arrays and paths as the columns that the native module takes."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dtypes import DType
from numpy.typing import NDArray

from ._errors import DataError

Values = NDArray[np.float64] | NDArray[np.int64] | list[Any]
"""Numbers; times as milliseconds since 1970 on their own clock; or anything else, read as text."""

# Larger integers, such as some ids, would lose digits as floats.
_EXACT_INTEGERS = 2**53


@dataclass(frozen=True)
class Input:
    """A table to read, and what is known of the frame that it came from."""

    table: str | list[tuple[str, Values]]
    backend: str | None = None
    dtypes: Mapping[str, DType] = field(default_factory=dict)
    # The keywords that the shape of a series or an array settles.
    keywords: Mapping[str, object] = field(default_factory=dict)


def to_input(data: Any) -> Input:
    """Take a path, a frame, a series, a mapping of names to arrays, an array, or a pair."""
    if isinstance(data, str | os.PathLike):
        return Input(os.fspath(data))
    if isinstance(data, Mapping):
        return Input([(str(name), _from_array(array)) for name, array in data.items()])
    frame = to_frame(data, keep_index=True)
    if frame is not None:
        source = Input(columns(frame), frame.implementation.value, dict(frame.schema))
        if nw.dependencies.is_into_series(data):
            keywords = {"value": frame.columns[-1], "no_dates": len(frame.columns) == 1}
            return replace(source, keywords=keywords)
        return source
    is_pair = isinstance(data, tuple) and len(data) == 2
    array = np.asarray(data).T if is_pair else np.asarray(data)
    if array.ndim == 1:
        return Input([("value", _from_array(array))], keywords={"no_dates": True})
    if array.ndim == 2 and array.shape[1] in (1, 2):
        names = ["low", "high"] if array.shape[1] == 2 else ["value"]
        table = list(zip(names, map(_from_array, array.T), strict=True))
        return Input(table, keywords={"no_dates": True})
    raise DataError(
        "the data must be a frame, a path, or an array of single values or of (low, high) rows, "
        f"but is a {type(data).__name__} of shape {array.shape}"
    )


def to_frame(data: Any, *, keep_index: bool) -> nw.DataFrame[Any] | None:
    """`data` as a frame in memory, if it is a frame or a series of any library."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(data, pandas.DataFrame | pandas.Series):
        data = _plain_pandas(pandas, data, keep_index)
    found = nw.from_native(data, allow_series=True, pass_through=True)
    if isinstance(found, nw.Series):
        return found.alias(found.name or "value").to_frame()
    if isinstance(found, nw.LazyFrame):
        return found.collect()
    return found if isinstance(found, nw.DataFrame) else None


def columns(frame: nw.DataFrame[Any]) -> list[tuple[str, Values]]:
    """Each column's name and values."""
    return [(name, _from_series(frame[name])) for name in frame.columns]


def _plain_pandas(pandas: Any, data: Any, keep_index: bool) -> Any:
    """A frame with text for names and timestamps for periods, whose index is among its columns."""
    if isinstance(data, pandas.Series):
        data = data.to_frame("value" if data.name is None else data.name)
    flat = [name if isinstance(name, tuple) else [name] for name in data.columns]
    data = data.copy(deep=False)
    data.columns = [" ".join(map(str, parts)).strip() for parts in flat]
    if data.columns.has_duplicates:
        raise DataError(f"two columns are called {data.columns[data.columns.duplicated()][0]!r}")
    for number in reversed(range(data.index.nlevels if keep_index else 0)):
        level = data.index.get_level_values(number)
        is_text = level.dtype.kind not in "iufM" and not isinstance(level, pandas.PeriodIndex)
        name = level.name or ("index" if is_text else "date")
        only_counts = level.name is None and level.dtype.kind in "iu"
        if not only_counts and str(name) not in data.columns:
            data.insert(0, str(name), level)
    for name, dtype in data.dtypes.items():
        if isinstance(dtype, pandas.PeriodDtype):
            data[name] = data[name].dt.to_timestamp()
    return data


def _from_series(series: nw.Series[Any]) -> Values:
    dtype = series.dtype
    if dtype == nw.Date:
        return _from_array(series.cast(nw.Datetime("ms")).to_numpy())
    if isinstance(dtype, nw.Datetime):
        local = series.dt.replace_time_zone(None) if dtype.time_zone else series
        return _from_array(local.to_numpy())
    if dtype.is_numeric() or dtype == nw.Boolean:
        numbers = np.ascontiguousarray(series.cast(nw.Float64).to_numpy(), np.float64)
        if not (dtype.is_integer() and (np.abs(numbers) >= _EXACT_INTEGERS).any()):
            return numbers
    cells = series.to_list()
    if series.null_count():
        return [None if null else cell for cell, null in zip(cells, series.is_null(), strict=True)]
    return cells


def _from_array(values: Any) -> Values:
    array = np.asarray(values)
    if array.ndim != 1:
        raise DataError(f"a column must have one dimension, but has the shape {array.shape}")
    if array.dtype.kind == "M":
        return array.astype("datetime64[ms]").view(np.int64)
    if array.dtype.kind in "biuf":
        return np.ma.filled(np.ma.asarray(values, np.float64), np.nan).copy()
    return list(array.tolist())
