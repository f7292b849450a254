import numpy as np
import pytest

from tests.reading.studies import only_ratings, tallies_of

ROWS = [[1, 1, 2], [2, 2, None], [None, None, None], [3, 3, 3]]
FLOATS = np.array(ROWS, float)


@pytest.mark.parametrize(
    "data",
    [
        ROWS,
        FLOATS,
        FLOATS.tolist(),
        list(FLOATS),
        FLOATS.astype(np.float32),
        np.array(ROWS, object),
        (tuple(row) for row in ROWS),
        [dict(zip("ABC", row, strict=True)) for row in ROWS],
        dict(zip("ABC", FLOATS.T, strict=True)),
    ],
)
def test_missing_values_in_any_container(data):
    assert tallies_of(only_ratings(data)) == [{"1": 2, "2": 1}, {"2": 2}, {}, {"3": 3}]


def test_an_array_of_counts():
    assert only_ratings(np.array([[3, 0], [1, 2], [0, 3]])).per_subject.tolist() == [3, 3, 3]


def test_true_is_not_one():
    assert only_ratings([[True, True], [1, 1], [True, 1]]).categories == ("1", "True")
