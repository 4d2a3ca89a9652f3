from collections import Counter

import numpy as np
import pytest

from mixed_models.data_files import read_data
from mixed_models.design import Design
from mixed_models.errors import DataError
from mixed_models.fitting import fit
from mixed_models.simulation import simulate, subsample
from tables.writing import write_csv
from tests.support.designs import DESIGNS

GROWTH = DESIGNS["slope"]


def drawn(design, seed=0, **changes):
    return simulate(Design.model_validate(design | changes), np.random.default_rng(seed))


@pytest.mark.parametrize("name", DESIGNS)
def test_the_data_are_exactly_what_the_student_downloads(name):
    data = drawn(DESIGNS[name])
    rows = zip(*(column.tolist() for column in data.values()), strict=True)
    downloaded = read_data(write_csv([list(data), *rows]))
    design = Design.model_validate(DESIGNS[name])
    for column, values in data.items():
        assert values.tolist() == downloaded[column].tolist() == drawn(DESIGNS[name])[column].tolist()
        if values.dtype == float:
            assert values.tolist() == [float(f"{value:.{design.decimals_of(column)}f}") for value in values]
    assert data["y"].tolist() != drawn(DESIGNS[name], seed=1)["y"].tolist()


@pytest.mark.parametrize("name", ["slope", "binomial", "poisson"])
def test_a_large_study_recovers_its_true_parameters(name):
    design = DESIGNS[name]
    found = fit(design["formula"], drawn(design, groups={"g": 1200}), family=design.get("family", "gaussian"))
    assert (np.abs(found.coefficients - design["fixed"]) < 4 * found.se).all()
    assert (np.abs(found.group().cov - design["random"]["g"]) < 4 * found.group().cov_se).all()


def test_factors_are_balanced_and_crossed_at_their_own_level():
    columns = {
        "arm": {"levels": ["a", "b"], "per": "school"},
        "size": {"levels": ["large", "small"], "per": "school"},
        "age": {"from": 20, "to": 60, "per": "room", "decimals": 0},
        "site": {"levels": ["hand", "shin"]},
        "x": {"values": [0, 0.25, 1]},
    }
    data = drawn(
        GROWTH,
        formula="y ~ x + (1 | school/room)",
        groups={"school": 8, "room": [1, 2, 3, 4, 1, 2, 3, 4]},
        columns=columns,
        random={"school": 1, "school:room": 1},
        dropout=0,
    )

    def combinations(*names):
        return set(zip(*(data[name] for name in names), strict=True))

    assert set(Counter(cell[1:] for cell in combinations("school", "arm", "size")).values()) == {2}
    assert len(combinations("room", "school", "age")) == 20
    assert len(combinations("room", "site", "x")) == data["y"].size == 120


def test_those_who_drop_out_never_return():
    data = drawn(GROWTH, groups={"g": 3000}, dropout=0.2)
    visits = np.bincount(data["x"].astype(int))
    assert visits / 3000 == pytest.approx(0.8 ** np.arange(5), abs=0.03)
    assert set(np.diff(data["x"])[data["g"][1:] == data["g"][:-1]]) == {1}


def test_noise_can_spread_and_persist():
    flat = {"formula": "y ~ 1", "fixed": 0, "random": {}, "groups": {"g": 3000}, "dropout": 0}
    y = drawn(GROWTH | flat, spread="1 + x / 2", autocorrelation=0.7)["y"].reshape(-1, 5)
    assert y.std(axis=0) == pytest.approx([1, 1.5, 2, 2.5, 3], rel=0.05)
    assert np.corrcoef(y.T)[0] == pytest.approx(0.7 ** np.arange(5), abs=0.05)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"random": {"g": [[1, 2], [2, 1]]}}, "positive semi-definite"),
        ({"random": {"g": [[1, 0], [0]]}}, "must be square"),
        ({"random": {"g": 1}}, "a row for each of: (Intercept), x"),
        ({"random": {}}, "needs the variance of 'g'"),
        ({"formula": "y ~ x + (x || g)"}, "only their variances"),
        ({"fixed": {"x": 1}}, "one value for each of: (Intercept), x"),
        ({"formula": "y ~ age + (1 | g)"}, "'age' is used"),
        ({"residual_variance": None}, "needs 'residual_variance'"),
        ({"columns": {"x": {"sd": 1, "start": 0}}}, "Give one of"),
        ({"columns": {"x": {"sd": 1, "per": "id"}}}, "not among the groups"),
        ({"rows": [3, 4]}, "2 counts for 24 groups"),
        ({"groups": {"g": 50_000}, "rows": 50_000}, "at most 50,000 rows"),
    ],
)
def test_an_impossible_design_tells_its_author_why(changes, words):
    with pytest.raises(ValueError) as refusal:
        drawn(GROWTH, **changes)
    assert words in str(refusal.value)


def test_a_subsample_keeps_whole_groups():
    data = drawn(GROWTH)
    some = subsample(data, "g", 5, np.random.default_rng(0))
    assert len(set(some["g"])) == 5
    assert some["y"].tolist() == [y for g, y in zip(data["g"], data["y"], strict=True) if g in some["g"]]
    with pytest.raises(DataError, match="25 groups cannot be drawn from the 24"):
        subsample(data, "g", 25, np.random.default_rng(0))
