#!/usr/bin/env python3
"""Time the Python package beside statsforecast's AutoETS, from frame to frame.

Usage: frame_speed.py [SERIES ...]      (by default 1 and 1000)

Both get the same frame of daily series with 400 rows, and one thread, and give 14 steps with a 90%
interval. AutoETS is told the season. Needs pandas, polars, pyarrow, statsforecast and dpnn.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from statsforecast import StatsForecast
from statsforecast.models import AutoETS

import dpnn

ROWS, HORIZON = 400, 14


def panel(series: int) -> pd.DataFrame:
    """Random walks with a weekly cycle and noise."""
    random = np.random.default_rng(0)
    week = np.tile(random.normal(0, 5, (series, 7)), ROWS // 7 + 1)[:, :ROWS]
    walk = random.normal(0, 1, (series, ROWS)).cumsum(axis=1)
    return pd.DataFrame({
        "unique_id": np.repeat([f"s{number}" for number in range(series)], ROWS),
        "ds": np.tile(pd.date_range("2023-01-01", periods=ROWS), series),
        "y": (200 + week + walk + random.normal(0, 2, (series, ROWS))).round(2).ravel(),
    })


def seconds(work: Callable[[], Any]) -> float:
    """The fastest of the runs that fit in three seconds, or the only one."""
    times: list[float] = []
    while sum(times) < 3:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def auto_ets(frame: pd.DataFrame) -> pd.DataFrame:
    peer = StatsForecast([AutoETS(season_length=7)], freq="D", n_jobs=1)
    return peer.forecast(df=frame, h=HORIZON, level=[90])


def binding_share(frame: Any) -> float:
    """The time outside the forecast itself, over that of the forecast.

    It counts against the binding all that the library does to read the columns, too.
    """
    model = dpnn.fit(frame, threads=1)
    reading = seconds(lambda: dpnn.fit(frame, threads=1))
    question = {"horizon": HORIZON, "threads": 1}
    columns, _ = model._panel.forecast(question)
    writing = seconds(lambda: model._style.frame(columns))
    return (reading + writing) / seconds(lambda: model._panel.forecast(question))


def compare(series: int) -> None:
    frame = panel(series)
    theirs = seconds(lambda: auto_ets(frame))
    for name, same in [("pandas", frame), ("polars", pl.from_pandas(frame))]:
        ours = seconds(partial(dpnn.forecast, same, horizon=HORIZON, threads=1))
        share = f"{binding_share(same):.1%}" if series > 1 else ""
        print(f"| {series} | {name} | {ours:.4f} | {theirs:.4f} | {theirs / ours:.1f}x | {share} |")


if __name__ == "__main__":
    auto_ets(panel(1))  # The first call loads what it needs.
    print("| series | frame | dpnn (s) | AutoETS (s) | ratio | reading and binding |")
    print("| --: | --- | --: | --: | --: | --: |")
    for count in sys.argv[1:] or ["1", "1000"]:
        compare(int(count))
