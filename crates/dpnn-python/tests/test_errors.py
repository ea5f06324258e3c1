import pandas as pd
import pytest

import dpnn


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"level": 90}, dpnn.SettingError, "level must be"),
        ({"horizon": 0}, dpnn.SettingError, "horizon must be"),
        ({"horizon": -1}, dpnn.SettingError, "horizon"),
        ({"per": "fortnight"}, dpnn.SettingError, "per"),
        ({"lags": 3}, dpnn.SettingError, "method"),
        ({"value": "low", "high": "high"}, dpnn.SettingError, "value"),
        ({"horizon": "soon"}, TypeError, "horizon"),
        ({"horizn": 3}, TypeError, "unexpected keyword argument 'horizn'"),
        ({"low": "least"}, dpnn.DataError, "no column"),
    ],
)
def test_a_wrong_keyword_is_named(days, keywords, error, words):
    with pytest.raises(error, match=words):
        dpnn.forecast(days, **keywords)


def test_bad_data_names_the_keyword_that_helps(days):
    days.loc[20, "low"] = days.high[20] + 1
    with pytest.raises(dpnn.DataError, match=r"is above high.*`skip_bad_rows`"):
        dpnn.forecast(days)
    for data in (days[:0], pd.DataFrame(), [], 3, [[1, 2, 3]], {"low": [1, 2], "high": [3]}):
        with pytest.raises(dpnn.DataError):
            dpnn.forecast(data)


def test_one_unusable_series_is_a_warning(panel):
    short = pd.concat([panel, panel[:1].assign(unique_id="new")])
    with pytest.warns(dpnn.UnusableSeries, match='series "new"'):
        assert dpnn.forecast(short).equals(dpnn.forecast(panel))


def test_a_refused_update_leaves_the_model_as_it_was(days):
    model = dpnn.fit(days)
    before = model.forecast()
    other = days.assign(low=days.low * 1.8 + 32, high=days.high * 1.8 + 32)
    with pytest.raises(dpnn.UpdateRefusedError, match="`force`"):
        model.update(other)
    assert model.forecast().equals(before)
    with pytest.warns(dpnn.Note):
        assert model.update(other, force=True).forecast().equals(dpnn.forecast(other))


def test_files(days, tmp_path):
    path = tmp_path / "notes.txt"
    for open_ in (dpnn.load, dpnn.read):
        with pytest.raises(dpnn.FileError, match="cannot read"):
            open_(path)
    path.write_text("a year of notes")
    with pytest.raises(dpnn.DataError, match="not a dpnn model"):
        dpnn.load(path)
    with pytest.raises(OSError, match="`force`"):
        dpnn.fit(days).save(path)
    assert path.read_text() == "a year of notes"
    dpnn.fit(days).save(path, force=True)
    assert "200 rows" in repr(dpnn.Model.load(path))
