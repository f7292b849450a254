"""Published and simulated tables against the values of R and Python peers.

published/values.json names each table's source. Its values come from R 4.4.3 (irr 0.84.1, DescTools 0.99.59,
psych 2.6.1, boot 1.3-32) and from statsmodels 0.15.0, krippendorff 0.9.0, irrCAC 0.4.4, nltk 3.10.4,
scikit-learn 1.9.1, pingouin 0.7.0 and scipy 1.17.1. Two numbers in place of one are a band: for a bootstrap
limit, four standard deviations at 2,000 draws.
"""

import csv
import json
from pathlib import Path

import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import Analysis
from tests.stats.tables import from_counts, from_labels

FOLDER = Path(__file__).parent / "published"
CASES = json.loads((FOLDER / "values.json").read_text("utf-8"))
DEFAULT = IntervalOptions()


def analyze(name, options=DEFAULT):
    header, *rows = (row[1:] for row in csv.reader((FOLDER / name).read_text("utf-8").splitlines()))
    if CASES[name]["format"] == "counts":
        return Analysis(from_counts([list(map(float, row)) for row in rows], header), options)
    return Analysis(from_labels(rows, CASES[name]["level"], raters=header), options)


def look_up(analysis, path):
    match path.split("."):
        case [field] | ["fleiss", field]:
            return getattr(analysis.fleiss, field)
        case ["categories", label, field]:
            return getattr(next(item for item in analysis.categories if item.label == label), field)
        case ["pairs", names, field]:
            pair = next(pair for pair in analysis.pairs if f"{pair.first}|{pair.second}" == names)
            return getattr(pair, field).estimate
        case [key, "ci", side]:
            return analysis.measure(key).ci[int(side)]
        case [key, "ci_percentile", side]:
            return analysis.interval(key, "percentile")[int(side)]
        case [key, field]:
            return getattr(analysis.measure(key), field)
    raise KeyError(path)


@pytest.mark.parametrize("name", CASES)
def test_values_agree_with_peers(name):
    analysis = analyze(name, IntervalOptions(draws=2000))
    for path, wanted in CASES[name]["values"].items():
        found = look_up(analysis, path)
        if isinstance(wanted, list):
            assert wanted[0] <= found <= wanted[1], path
        else:
            assert found == pytest.approx(wanted, rel=1e-9, abs=1e-11), path


def test_analytic_interval_is_gwets():
    # irrCAC 0.4.4, fleiss()
    assert analyze("posts.csv").interval("fleiss", "analytic")[:2] == pytest.approx((0.183, 0.901), abs=5e-4)
