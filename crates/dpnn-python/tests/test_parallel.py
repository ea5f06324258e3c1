"""Threads, signals, forks and clusters."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import dpnn


def test_ctrl_c_ends_a_call_that_has_released_the_interpreter(tmp_path):
    # The second call waits for a lock that is never released, so only the signal can end it. The
    # timer's thread can send that only while the call does not hold the interpreter.
    # A job in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    with dpnn.lock(tmp_path / "m"):
        timer.start()
        with pytest.raises(KeyboardInterrupt), dpnn.lock(tmp_path / "m"):
            pass


def test_updates_under_the_lock_lose_nothing(panel, tmp_path):
    path, is_new = tmp_path / "m", panel.ds == panel.ds.max()
    dpnn.fit(panel[~is_new]).save(path)

    def update(shop):
        with dpnn.lock(path):
            dpnn.load(path).update(panel[is_new & (panel.unique_id == shop)]).save(path)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(update, panel.unique_id.unique()))
    assert dpnn.load(path).forecast().date.min() > panel.ds.max()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
def test_a_forked_child_can_forecast(panel):
    wanted = dpnn.forecast(panel)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(dpnn.forecast, [panel]).get(timeout=300).equals(wanted)


def test_the_dask_example_gives_the_forecasts_of_the_whole_panel(panel, tmp_path):
    panel = panel.round({"y": 3})
    for month, rows in panel.groupby(panel.ds.dt.month):
        rows.to_csv(tmp_path / f"sales-{month}.csv", index=False)
    example = Path(__file__).parent.parent / "examples/on_dask.py"
    subprocess.run([sys.executable, example, "sales-*.csv", "out"], cwd=tmp_path, check=True)

    files = tmp_path.glob("out/*.csv")
    parts = [pd.read_csv(file, float_precision="round_trip") for file in files]
    result = pd.concat(part for part in parts if len(part)).sort_values(["id", "step"])
    assert list(result.enclosure_high) == list(dpnn.forecast(panel, horizon=14).enclosure_high)
