"""Forecasts and regression for ranges and single values, with calibrated enclosures.

>>> dpnn.forecast(frame, horizon=14, level=[0.8, 0.95])
>>> dpnn.backtest(frame)
>>> dpnn.fit(frame).update(today).forecast(horizon=7)
"""

from typing import TYPE_CHECKING

from ._errors import (
    DataError,
    Error,
    FileError,
    Note,
    SettingError,
    UnusableSeries,
    UpdateRefusedError,
)
from ._functions import backtest, forecast, plot, plot_backtest, read
from ._keywords import Options
from ._model import Model, fit, load, lock
from ._native import VERSION as __version__
from ._plot import Plot

if TYPE_CHECKING:
    from ._regression import Regression as Regression
else:

    def __getattr__(name: str) -> type:
        # Only the regression needs scikit-learn, which takes a second to import.
        if name != "Regression":
            raise AttributeError(f"module 'dpnn' has no attribute {name!r}")
        from ._regression import Regression

        return Regression


__all__ = [
    "DataError",
    "Error",
    "FileError",
    "Model",
    "Note",
    "Options",
    "Plot",
    "SettingError",
    "UnusableSeries",
    "UpdateRefusedError",
    "__version__",
    "backtest",
    "fit",
    "forecast",
    "load",
    "lock",
    "plot",
    "plot_backtest",
    "read",
]
