"""A fitted forecaster."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self, Unpack

from . import _native
from ._inputs import to_input
from ._keywords import Options, Question, Reading
from ._outputs import Backend, Style, report
from ._plot import Plot


class Model:
    """The forecaster of one series, or of each of many. `dpnn.fit` and `dpnn.load` make one.

    It holds its settings and the newest rows, and can be pickled.
    """

    __module__ = "dpnn"

    def __init__(self, panel: _native.Panel, style: Style, question: Mapping[str, object]) -> None:
        self._panel = panel
        self._style = style
        self._question = question

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a file that `save` or the command line's `--save` wrote."""
        return cls(_native.Panel.load(path), Style(), {})

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the file that the command line's `--model` opens, whole or not at all.

        Only `force` replaces a read-only file, or one that is not a model.
        """
        _native.write(path, self._panel.to_bytes(), force)

    def forecast(self, *, backend: Backend | None = None, **question: Unpack[Question]) -> Any:
        """Forecast from the newest row, as `dpnn.forecast` does, at any horizon and levels.

        What is left out is as `dpnn.fit` was told. The result is a frame like the last one that the
        model was given, unless `backend` names another library.
        """
        columns, remarks = self._panel.forecast({**self._question, **question})
        report(remarks)
        return self._style.frame(columns, backend)

    def plot(self, *, title: str = "", **question: Unpack[Question]) -> Plot:
        """Draw the newest rows and the forecast. Of many series, the first 24 make a grid."""
        svg, remarks = self._panel.plot(title, {**self._question, **question})
        report(remarks)
        return Plot(svg)

    def update(self, data: Any, *, force: bool = False, **reading: Unpack[Reading]) -> Self:
        """Take in new rows, and return this model. It then forecasts as a fit on all rows would.

        `data` is read as the first table was, and may hold the whole history or just what is new.
        A changed row replaces the old one, and a new id starts a new series.

        Raises `UpdateRefusedError` if the rows are plainly not this series, unless `force` is set.
        After any error the model is as it was.
        """
        source = to_input(data)
        panel, remarks = self._panel.update(source.table, force, {**source.keywords, **reading})
        report(remarks)
        self._panel, self._style = panel, self._style.after(source, remarks)
        return self

    @property
    def ids(self) -> list[str]:
        """The ids of the series, as text. A single series has none."""
        return self._panel.ids()

    def __repr__(self) -> str:
        return f"<dpnn.Model: {self._panel.describe()}>"


def fit(data: Any, **options: Unpack[Options]) -> Model:
    """Fit a model to `data`, which with the keywords is as for `dpnn.forecast`."""
    source = to_input(data)
    panel, remarks = _native.Panel.fit(source.table, {**source.keywords, **options})
    report(remarks)
    question = {name: value for name, value in options.items() if name in Question.__annotations__}
    return Model(panel, Style().after(source, remarks), question)


def load(path: str | os.PathLike[str]) -> Model:
    """Open a forecaster that `Model.save` or the command line's `--save` wrote."""
    return Model.load(path)


@contextmanager
def lock(path: str | os.PathLike[str]) -> Iterator[None]:
    """Make others who update this model file wait, the command line among them.

    >>> with dpnn.lock("load.model"):
    ...     dpnn.load("load.model").update(today).save("load.model")
    """
    held = _native.Lock(path)
    try:
        yield
    finally:
        held.release()
