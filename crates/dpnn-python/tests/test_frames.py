"""Each kind of data gives the same numbers, in a frame of its own kind."""

import datetime as dt

import numpy as np
import pandas as pd
import polars as pl
import pytest

import dpnn


def bounds(result):
    return np.array([result[name] for name in ("low", "high", "enclosure_low", "enclosure_high")])


def to_polars(frame):
    return pl.DataFrame({name: frame[name].to_numpy() for name in frame})


@pytest.mark.parametrize(
    "change",
    [
        lambda days: days.set_index("date"),
        lambda days: days.set_index("date", drop=False),
        lambda days: days.set_index("date").rename_axis(None).to_period("D"),
        lambda days: days.assign(date=days.date.dt.date),
        lambda days: days.assign(date=days.date.dt.strftime("%d/%m/%Y")),
        lambda days: days.convert_dtypes(),
        lambda days: days.convert_dtypes(dtype_backend="pyarrow"),
        lambda days: days.set_axis([("Date", ""), ("Low", "X"), ("High", "X")], axis=1),
        lambda days: {name: days[name].to_numpy() for name in days},
    ],
)
def test_pandas_in_any_shape(days, change):
    result = dpnn.forecast(change(days))
    assert np.array_equal(bounds(result), bounds(dpnn.forecast(days)))
    assert result.date[0] == pd.Timestamp("2024-07-19")


@pytest.mark.parametrize("dtype", [pl.Date, pl.Datetime("ms"), pl.Datetime("ns", "Asia/Tokyo")])
def test_polars_keeps_the_type_of_its_dates(days, dtype):
    frame = to_polars(days).with_columns(pl.col("date").cast(dtype))
    result = dpnn.forecast(frame.lazy())
    assert result["date"].dtype == dtype
    assert result["date"][0] - frame["date"][-1] == dt.timedelta(days=1)
    assert np.array_equal(bounds(result), bounds(dpnn.forecast(days)))


def test_a_series_and_arrays(days):
    wanted = dpnn.forecast(days, value="high")
    assert np.array_equal(bounds(dpnn.forecast(days.set_index("date").high)), bounds(wanted))
    rows = dpnn.forecast(days[["low", "high"]].to_numpy())
    assert list(rows.date) == [201, 202, 203, 204, 205]
    assert (rows.low < rows.high).all()
    assert dpnn.forecast((days.low, days.high)).equals(rows)
    values = dpnn.forecast(list(days.high), backend="polars")
    assert values["low"].equals(values["high"])


@pytest.mark.parametrize("ids", [[7, 3], [2**60, 2**60 + 1], ["007", "NA"]])
def test_ids_come_back_as_they_went_in(days, ids):
    frame = pd.concat([days.assign(unique_id=one) for one in ids])
    assert list(dpnn.forecast(frame, horizon=1).id) == ids
    assert list(dpnn.forecast(to_polars(frame), horizon=1)["id"]) == ids


def test_hours_keep_their_zone_across_a_clock_change():
    times = pd.date_range("2024-10-10", "2024-10-28", freq="h", tz="Europe/Berlin")
    frame = pd.DataFrame({"ds": times, "y": times.hour + np.arange(len(times)) % 5 / 10})
    with pytest.warns(dpnn.Note):
        result = dpnn.forecast(frame, horizon=2)
    assert list(result.date) == [times[-1] + pd.Timedelta(hours=step) for step in (1, 2)]


def test_a_missing_value_is_a_note_from_the_callers_line(days):
    days.loc[50, "low"] = np.nan
    for frame in (days, days.convert_dtypes(), to_polars(days).fill_nan(None)):
        with pytest.warns(dpnn.Note, match="skipped 1 row") as notes:
            dpnn.forecast(frame)
        assert notes[0].filename == __file__


def test_the_callers_frame_is_left_alone(days):
    frame = days.set_index("date").to_period("D")
    before = frame.copy()
    dpnn.forecast(frame)
    pd.testing.assert_frame_equal(frame, before)


def test_plots_show_in_a_notebook(days, panel, tmp_path):
    plot = dpnn.plot(days, level=[0.5, 0.9], title="<Load>")
    assert "50% enclosure" in plot._repr_svg_()
    assert "&lt;Load&gt;" in plot.svg
    dpnn.plot_backtest(panel).save(tmp_path / "test.svg")
    assert "shop 5" in (tmp_path / "test.svg").read_text()


def test_categories_stay_categories(panel):
    result = dpnn.forecast(panel.astype({"unique_id": "category"}))
    assert result.id.dtype == "category"
