import numpy as np
import pytest

from pycore.reading import read
from tests.reading.codebook import CODERS, Codebook
from tests.reading.studies import only_ratings, problem_of, simulate, tallies_of, unordered

pd = pytest.importorskip("pandas")

STUDY = simulate(30, 3, "likert", missing=0.1, people=True)
WIDE = pd.DataFrame(STUDY.ratings, STUDY.subjects, STUDY.raters).replace("", np.nan).astype(float)
LONG = pd.DataFrame(STUDY.triples(), columns=["item", "rater", "label"])
PIVOT = LONG.pivot(index="item", columns="rater", values="label")
FORMS = {
    "wide": WIDE,
    "nullable": WIDE.astype("Int64"),
    "categorical": WIDE.astype("category"),
    "default index": WIDE.reset_index(),
    "default columns": pd.DataFrame(WIDE.to_numpy()),
    "transposed": WIDE.T,
    "masked": np.ma.masked_equal(WIDE.fillna(0).to_numpy(int), 0),
    "nested dicts": WIDE.to_dict(),
    "long": LONG,
    "long with an index": LONG.set_index(["item", "rater"]),
    "pivot": PIVOT,
    "printed pivot": PIVOT.to_string(),
    "printed long": LONG.to_string(),
    "wrapped print": WIDE.to_string(line_width=20),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(form):
    assert unordered(tallies_of(only_ratings(FORMS[form]))) == unordered(STUDY.tallies())


def test_the_index_names_the_subjects():
    assert list(only_ratings(WIDE).subjects) == STUDY.subjects


def test_a_crosstab_with_margins_is_counts():
    ratings = only_ratings(pd.crosstab(LONG["item"], LONG["label"], margins=True), allow_uneven=True)
    assert unordered(tallies_of(ratings)) == unordered(STUDY.tallies())


def test_two_levels_of_columns_are_a_codebook():
    book = Codebook()
    columns = pd.MultiIndex.from_product([book.studies, CODERS])
    book.check(read(pd.DataFrame([row[1:] for row in book.by_variable()], book.subjects, columns)))


def test_a_shortened_print_is_refused():
    assert "shortened print" in str(problem_of(read(str(LONG))))
