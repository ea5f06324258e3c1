"""The regression, as a scikit-learn estimator."""

import os
from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import DataError
from ._inputs import Values, columns, to_frame
from ._outputs import Backend, Style, report

try:
    from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
    from sklearn.utils.validation import check_array, check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("dpnn.Regression needs scikit-learn: pip install scikit-learn") from error

_Table = list[tuple[str, Values]]


class Regression(MultiOutputMixin, RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """A regression whose predictions come with a calibrated enclosure.

    A frame is read as `dpnn train` reads a table: text is a category, `NAME_low` and `NAME_high`
    form one interval, and an id is left out. An array holds numbers, and all its columns are used.

    Parameters
    ----------
    enclose
        The share of new rows to enclose, `"all"` for every training row, or `"none"`.
    hidden
        The units in each hidden layer, or 0 for a linear model. By default it is chosen on
        held-out rows.
    activation, trainer
        By their usual names, such as `"relu"` and `"adam"`.
    interval_network
        Whether interval inputs pass through the network as intervals, not as centres and radii.
    floor, cap
        Bounds that no prediction passes.
    inputs
        The columns of a frame to predict from. By default they are found.
    seed
        Decides the held-out rows and the first weights.
    threads
        By default one for each core. It never changes a result.
    """

    __module__ = "dpnn"

    def __init__(
        self,
        *,
        enclose: float | Literal["all", "none"] = 0.9,
        hidden: int | Sequence[int] | None = None,
        activation: str = "tanh",
        trainer: str = "levenberg-marquardt",
        interval_network: bool = False,
        floor: float | None = None,
        cap: float | None = None,
        inputs: Sequence[str] | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        self.enclose = enclose
        self.hidden = hidden
        self.activation = activation
        self.trainer = trainer
        self.interval_network = interval_network
        self.floor = floor
        self.cap = cap
        self.inputs = inputs
        self.seed = seed
        self.threads = threads

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to the targets `y`: an array, a series or a frame, with a row for each row of `X`."""
        validate_data(self, X, y, skip_check_array=True)
        (inputs, backend), targets = self._inputs(X, reset=True), _targets(y)
        names = [name for name, _ in targets]
        if shared := {name for name, _ in inputs} & set(names):
            raise DataError(f"X and y both have a column {min(shared)!r}")
        keywords = self.get_params()
        if backend is None and self.inputs is None:
            keywords["inputs"] = [name for name, _ in inputs]
        self._model, self._bounds, remarks = _native.Regressor.fit(
            inputs + targets, names, keywords
        )
        self._is_flat = np.asarray(y).ndim == 1
        report(remarks)
        return self

    def predict(self, X: Any) -> NDArray[np.float64]:
        """The expected targets, in the shape of `y`. A frame's row that lacks an input gives NaN."""
        results = dict(self._predict(X, None)[0])
        values = [(results[low] + results[high]) / 2 for low, high in self._bounds]
        return np.asarray(values[0] if self._is_flat else np.column_stack(values), np.float64)

    def predict_interval(
        self,
        X: Any,
        level: float | Sequence[float] | None = None,
        *,
        backend: Backend | None = None,
    ) -> Any:
        """A frame with the columns of `dpnn predict`, at the fitted level or at any others.

        They are the expected `low` and `high`, `enclosure_low` and `enclosure_high`, and whether
        the row is `extrapolated`. With several targets, the bounds begin with each one's name.
        """
        results, own_backend = self._predict(X, level)
        return Style(own_backend).frame(results, backend)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the file that `dpnn predict` opens. `force` is as for `Model.save`."""
        check_is_fitted(self)
        _native.write(path, self._model.to_bytes(), force)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a file that `save` or `dpnn train` wrote. Its inputs are matched by name.

        `predict` then gives the centre of each target.
        """
        loaded = cls()
        loaded._model = _native.Regressor.load(path)
        loaded._bounds = loaded._model.bounds()
        loaded._is_flat = len(loaded._bounds) == 1
        return loaded

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _predict(self, X: Any, level: object) -> tuple[list[tuple[str, Any]], str | None]:
        check_is_fitted(self)
        inputs, backend = self._inputs(X, reset=False)
        results, remarks = self._model.predict(inputs, {"level": level, "threads": self.threads})
        report(remarks)
        return results, backend

    def _inputs(self, X: Any, *, reset: bool) -> tuple[_Table, str | None]:
        """The columns of `X`, and its library if it is a frame with names."""
        frame = to_frame(X, keep_index=False) if hasattr(X, "columns") else None
        if frame is not None and all(isinstance(name, str) for name in X.columns):
            return columns(frame), frame.implementation.value
        array = validate_data(self, X, reset=reset, dtype=np.float64)
        numbered = [f"x{index}" for index in range(array.shape[1])]
        return list(zip(getattr(self, "feature_names_in_", numbered), array.T, strict=True)), None


def _targets(y: Any) -> _Table:
    frame = to_frame(y, keep_index=False)
    if frame is not None and hasattr(y, "columns"):
        return columns(frame)
    array = check_array(y, dtype=np.float64, ensure_2d=False, input_name="y")
    if array.ndim == 1:
        return [(str(getattr(y, "name", None) or "target"), array)]
    return [(f"target{number}", column) for number, column in enumerate(array.T, 1)]
