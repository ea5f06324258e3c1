"""Forecast a panel that is too large for one machine, a partition at a time.

Usage: python on_dask.py 'sales-*.csv' OUTPUT_FOLDER [SCHEDULER_ADDRESS]

The files have the columns `unique_id`, `ds` and `y`. With no address, it starts a local cluster.
"""

import sys

import dask.dataframe as dd
import pandas as pd
from distributed import Client, LocalCluster

import dpnn


def forecast(panel: dd.DataFrame, horizon: int) -> dd.DataFrame:
    """The forecasts of all series, which are those of `dpnn.forecast` on the whole panel."""
    bounds = ["low", "high", "enclosure_low", "enclosure_high"]
    types = {"id": "string", "date": "datetime64[us]", "step": "int64"}
    types |= dict.fromkeys(bounds, "float64")
    empty = pd.DataFrame(columns=list(types)).astype(types)

    def forecast_partition(rows: pd.DataFrame) -> pd.DataFrame:
        if rows.empty:
            return empty
        # Dask already keeps each core busy, so a task takes one thread.
        return dpnn.forecast(rows.sort_values("ds"), horizon=horizon, threads=1).astype(types)

    # The shuffle brings all rows of a series into one partition.
    return panel.shuffle(on="unique_id").map_partitions(forecast_partition, meta=empty)


def main(files: str, output: str, scheduler: str | None = None) -> None:
    with Client(scheduler or LocalCluster(host="127.0.0.1", dashboard_address=None)):
        panel = dd.read_csv(files, parse_dates=["ds"], dtype={"unique_id": "string"})
        forecast(panel, horizon=14).to_csv(f"{output}/forecast-*.csv", index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
