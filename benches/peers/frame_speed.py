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

import dpnn
import numpy as np
import pandas as pd
import polars as pl
from statsforecast import StatsForecast
from statsforecast.models import AutoETS

ROWS, HORIZON = 400, 14
# AutoETS fits each series by itself and takes minutes for 1,000, so it is timed on this many.
PEER_SERIES = 100


def panel(series: int) -> pd.DataFrame:
    """Random walks with a weekly cycle and noise."""
    random = np.random.default_rng(0)
    week = np.tile(random.normal(0, 5, (series, 7)), ROWS // 7 + 1)[:, :ROWS]
    walk = random.normal(0, 1, (series, ROWS)).cumsum(axis=1)
    return pd.DataFrame(
        {
            "unique_id": np.repeat([f"s{number}" for number in range(series)], ROWS),
            "ds": np.tile(pd.date_range("2023-01-01", periods=ROWS), series),
            "y": (200 + week + walk + random.normal(0, 2, (series, ROWS))).round(2).ravel(),
        }
    )


def seconds(work: Callable[[], Any]) -> float:
    """The fastest of the runs that fit in a second, or the only one."""
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def auto_ets(frame: pd.DataFrame) -> pd.DataFrame:
    peer = StatsForecast([AutoETS(season_length=7)], freq="D", n_jobs=1)
    return peer.forecast(df=frame, h=HORIZON, level=[90])


def seconds_outside(frame: Any) -> float:
    """The time before the forecast itself and after it.

    It counts against the binding all that the library does to read the columns, too.
    """
    model = dpnn.fit(frame)
    columns, _ = model._panel.forecast({"horizon": HORIZON})
    reading = seconds(lambda: dpnn.fit(frame, threads=1))
    return reading + seconds(lambda: model._style.frame(columns))


def compare(series: int) -> None:
    frame, sample = panel(series), min(series, PEER_SERIES)
    theirs = seconds(lambda: auto_ets(frame[: sample * ROWS])) * series / sample
    for name, same in [("pandas", frame), ("polars", pl.from_pandas(frame))]:
        ours = seconds(partial(dpnn.forecast, same, horizon=HORIZON, threads=1))
        outside = seconds_outside(same)
        ratio, share = theirs / ours, outside / (ours - outside)
        print(f"| {series} | {name} | {ours:.4f} | {theirs:.4f} | {ratio:.1f}x | {share:.1%} |")


if __name__ == "__main__":
    auto_ets(panel(1))  # The first call loads what it needs.
    print("| series | frame | dpnn (s) | AutoETS (s) | ratio | reading and binding |")
    print("| --: | --- | --: | --: | --: | --: |")
    for count in sys.argv[1:] or ["1", "1000"]:
        compare(int(count))
