import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import dpnn

# A few held-out rows always lie outside the others.
pytestmark = pytest.mark.filterwarnings("ignore::dpnn.Note")


@pytest.fixture
def houses():
    random = np.random.default_rng(2)
    area, town = random.uniform(50, 150, 400), random.choice(["north", "south"], 400)
    price = area**2 / 50 + 80 * (town == "south") + random.normal(0, 5, 400)
    return pd.DataFrame({"area": area, "town": town, "price": price})


def test_it_gives_the_command_lines_numbers_and_files(houses, cli, tmp_path):
    X = houses[["area", "town"]]
    model = dpnn.Regression(hidden=3).fit(X, houses.price)
    cli("train", houses, "--target price --hidden 3 --save theirs")
    model.save(tmp_path / "ours")
    wanted = cli("predict ours", X)
    for regression in (model, dpnn.Regression.load(tmp_path / "theirs")):
        ours = regression.predict_interval(X)
        pd.testing.assert_frame_equal(ours, wanted, check_exact=True, check_dtype=False)
        assert list(regression.predict(X)) == list(wanted.low)


def test_new_rows_are_enclosed_at_each_level(houses):
    X, y = houses[["area", "town"]], houses.price
    result = dpnn.Regression().fit(X[:250], y[:250]).predict_interval(X[250:], level=[0.5, 0.9])
    for level in (50, 90):
        low, high = (result[f"enclosure_{side}_{level}"].to_numpy() for side in ("low", "high"))
        assert y[250:].between(low, high).mean() == pytest.approx(level / 100, abs=0.12)


def test_it_works_in_pipelines_searches_and_cross_validation(houses):
    X, y = np.column_stack([houses.area, houses.town == "south"]), houses.price.to_numpy()
    pipeline = make_pipeline(StandardScaler(), dpnn.Regression(hidden=3))
    assert cross_val_score(pipeline, X, y, cv=3, n_jobs=2).min() > 0.99
    search = GridSearchCV(dpnn.Regression(), {"hidden": [0, 3]}, cv=3).fit(X, y)
    assert search.best_params_ == {"hidden": 3}
    assert np.array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))
    with pytest.raises(NotFittedError):
        clone(search.best_estimator_).predict(X)
    with pytest.raises(ValueError, match="features"):
        search.predict(X[:, :1])


def test_predictions_have_the_shape_of_the_targets(houses):
    X, price = houses[["area", "town"]], houses.price
    y = pd.DataFrame({"price_high": price + 30, "tax": price / 10, "price_low": price - 30})
    model = dpnn.Regression(hidden=3).fit(X, y)
    assert np.abs(model.predict(X) - y).mean().max() < 6
    assert {"price_enclosure_low", "tax_enclosure_high"} <= set(model.predict_interval(X))
