import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def days():
    """200 daily ranges with a weekly cycle."""
    random = np.random.default_rng(1)
    low = 20 + 4 * np.sin(np.arange(200) * 2 * np.pi / 7) + random.normal(size=200).cumsum() / 3
    high = low + 1 + random.gamma(2, size=200)
    return pd.DataFrame(
        {"date": pd.date_range("2024-01-01", periods=200), "low": low, "high": high}
    )


@pytest.fixture
def panel(days):
    """Six series of single values, under statsforecast's names."""
    shops = [
        pd.DataFrame({"unique_id": f"shop {n}", "ds": days.date, "y": days.low * n + days.high})
        for n in range(6)
    ]
    return pd.concat(shops, ignore_index=True)


@pytest.fixture
def cli(tmp_path):
    """Runs the `dpnn` command of this environment on a frame, and returns its CSV as a frame."""

    def run(command, frame, flags=""):
        frame.to_csv(tmp_path / "input.csv", index=False)
        program = Path(sys.executable).with_name("dpnn")
        call = [program, *command.split(), "input.csv", "--format", "csv", *flags.split()]
        done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        result = pd.read_csv(io.StringIO(done.stdout), float_precision="round_trip")
        return result.assign(date=pd.to_datetime(result.date)) if "date" in result else result

    return run
