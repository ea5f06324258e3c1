"""The package gives the command line's columns, and its numbers to the bit."""

import pickle

import numpy as np
import pandas as pd
import pytest

import dpnn


def assert_same(ours, theirs):
    pd.testing.assert_frame_equal(ours, theirs, check_exact=True, check_dtype=False)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"horizon": 14, "level": [0.95, 0.8]}, "--horizon 14 --level 0.8,0.95"),
        ({"above": 26, "below": 15.5, "whole": True}, "--above 26 --below 15.5 --whole"),
        ({"floor": 18, "cap": 25, "season": 5}, "--floor 18 --cap 25 --season 5"),
        ({"value": "high"}, "--value high"),
        ({"method": "minimax", "lags": 4, "seed": 3}, "--method minimax --lags 4 --seed 3"),
    ],
)
def test_forecast(days, cli, keywords, flags):
    assert_same(dpnn.forecast(days, **keywords), cli("forecast", days, flags))


def test_weeks_made_of_days(days, cli):
    with pytest.warns(dpnn.Note, match="unfinished week"):
        assert_same(dpnn.forecast(days, per="week"), cli("forecast", days, "--per week"))


def test_a_close_and_known_values_at_listed_dates(days, cli):
    days = days.assign(close=(days.low + 2 * days.high) / 3, sale=days.index % 9 == 0)
    days.loc[197:, ["low", "high", "close"]] = np.nan
    days = days.drop(index=198)
    result = dpnn.forecast(days, known="sale")
    assert list(result.date) == list(days.date[-2:])
    assert_same(result, cli("forecast", days.astype({"sale": int}), "--known sale"))


def test_a_panel_on_any_number_of_threads(panel, cli):
    for threads in (1, 3):
        assert_same(dpnn.forecast(panel, threads=threads), cli("forecast", panel))


def test_backtest(days, cli, tmp_path):
    scores = cli("backtest", days, "--test 30 --forecasts all.csv")
    assert_same(dpnn.backtest(days, test=30), scores)
    trials = pd.read_csv(tmp_path / "all.csv", float_precision="round_trip", parse_dates=["date"])
    assert_same(dpnn.backtest(days, test=30, forecasts=True), trials)


def test_read(tmp_path):
    path = tmp_path / "export.txt"
    path.write_text("Pier 3\nTag;Max;Min\n15.03.2024;1.011,5;998\n14.03.2024;1.004;990,25\n")
    wanted = {"date": pd.date_range("2024-03-14", periods=2), "low": [990.25, 998]}
    assert_same(dpnn.read(path), pd.DataFrame(wanted | {"high": [1004, 1011.5]}))


def test_model_files_go_both_ways(days, cli, tmp_path):
    whole = dpnn.forecast(days)
    dpnn.fit(days[:150]).save(tmp_path / "ours")
    assert_same(cli("forecast", days[150:], "--model ours"), whole)
    cli("forecast", days[:150], "--save theirs")
    assert_same(dpnn.load(tmp_path / "theirs").update(days[150:]).forecast(), whole)


def test_a_pickled_model_goes_on_as_it_would_have(panel):
    early = panel.ds < "2024-06-01"
    model = pickle.loads(pickle.dumps(dpnn.fit(panel[early], level=[0.5, 0.9])))
    wanted = dpnn.forecast(panel, level=[0.5, 0.9], horizon=30)
    assert_same(model.update(panel[~early]).forecast(horizon=30), wanted)
    assert model.ids == list(panel.unique_id.unique())
