"""The native module's columns as a frame like the one that came in."""

from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Any, Literal, Self

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dtypes import DType
from numpy.typing import NDArray

from . import _native
from ._errors import Note, UnusableSeries, warn
from ._inputs import Input

Backend = Literal["pandas", "polars", "pyarrow"]
"""The library of a frame."""

Times = NDArray[np.datetime64]
_DAY = np.timedelta64(1, "D")
# A frame that counts nanoseconds holds no later date.
_LAST_NANOSECOND_DATE = np.datetime64("2262-04-01")


@dataclass(frozen=True)
class Style:
    """The library of a frame, and the types of its ids and dates."""

    backend: str | None = None
    id: DType | None = None
    date: DType | None = None

    def after(self, source: Input, remarks: _native.Remarks) -> Self:
        """The style of `source` if it is a frame, and otherwise this one."""
        if source.backend is None:
            return self
        id_, date = (source.dtypes.get(name or "") for name in (remarks.id, *remarks.dates, "")[:2])
        return replace(self, backend=source.backend, id=id_, date=date)

    def frame(self, columns: list[tuple[str, Any]], backend: Backend | None = None) -> Any:
        """A frame of `columns`. With no library given or installed, it is a dict of arrays."""
        installed = filter(find_spec, ("pandas", "polars"))
        library: Any = backend or self.backend or next(installed, None)
        if library is None:
            return {name: np.asarray(values) for name, values in columns}
        kind: Any = nw.Implementation.from_backend(library)
        series = {name: self._series(name, values, kind) for name, values in columns}
        return nw.from_dict(series).to_native()

    def _series(self, name: str, values: Any, kind: Any) -> nw.Series[Any]:
        if isinstance(values, np.ndarray) and values.dtype.kind == "M":
            return self._dates(values, kind)
        series = nw.new_series(name, values, backend=kind)
        if name == "id" and self.id is not None:
            keeps_type = self.id.is_numeric() or self.id in (nw.Categorical, nw.Enum)
            return series.cast(self.id) if keeps_type else series
        return series.fill_nan(None) if series.dtype.is_float() else series

    def _dates(self, times: Times, kind: Any) -> nw.Series[Any]:
        series = _time_series(times, kind)
        if not isinstance(self.date, nw.Datetime):
            # pandas has no type for a day, unless Arrow lends it one.
            is_day = times.dtype == "datetime64[D]" and not kind.is_pandas_like()
            return series.cast(nw.Date) if is_day else series
        zone, unit = self.date.time_zone, self.date.time_unit
        if not (times > _LAST_NANOSECOND_DATE).any():
            series = series.cast(nw.Datetime(unit))
        return _in_zone(series, zone) if zone else series


def report(remarks: _native.Remarks) -> None:
    """Issue a call's notes as warnings."""
    warn(remarks.notes, Note)
    warn(remarks.failures, UnusableSeries)


def _time_series(times: Times, kind: Any) -> nw.Series[Any]:
    return nw.new_series("date", times.astype("datetime64[us]"), backend=kind)


def _in_zone(local: nw.Series[Any], zone: str) -> nw.Series[Any]:
    """Times of the local clock in their `zone`, also where the clock repeats or skips them."""
    clock: Any = local.to_numpy()

    def zoned(utc: Times) -> nw.Series[Any]:
        series = _time_series(utc, local.implementation).cast(local.dtype)
        return series.dt.replace_time_zone("UTC").dt.convert_time_zone(zone)

    def offset(utc: Times) -> Any:
        return zoned(utc).dt.replace_time_zone(None).to_numpy() - utc

    before, after = (clock - offset(clock + shift) for shift in (-_DAY, _DAY))
    has_changed = (before + offset(before) != clock) & (after + offset(after) == clock)
    return zoned(np.where(has_changed, after, before))
