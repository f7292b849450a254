import json
from typing import get_args

import pytest

from pycore.common.errors import InputError
from pycore.reading import File, LabelOptions, ReadingOptions, read
from pycore.reading.options import ColumnRole, SheetsAre
from tests.reading.forms import FORMS, check_round_trip
from tests.reading.studies import LABEL_SETS, delimited, only_ratings, simulate, tallies_of

hypothesis = pytest.importorskip("hypothesis")
st = hypothesis.strategies
seeded = hypothesis.settings(derandomize=True, database=None, deadline=None, max_examples=60)

studies = st.builds(
    simulate,
    st.integers(16, 50),
    st.integers(2, 6),
    st.sampled_from(list(LABEL_SETS)),
    seed=st.integers(0, 999),
    people=st.booleans(),
    numbered=st.booleans(),
)
labels = st.text("abcżé漢 ,;|\"'<=%&", min_size=1, max_size=8).map(lambda it: "x" + " ".join(it.split()))


@seeded
@hypothesis.given(studies, st.sampled_from(list(FORMS)))
def test_any_study_in_any_form_reads_back(study, form):
    check_round_trip(form, study)


@seeded
@hypothesis.given(
    st.lists(labels, min_size=2, max_size=5, unique=True), st.sampled_from(",;\t"), st.integers(2, 30)
)
def test_any_labels_read_back(labels, separator, subjects):
    study = simulate(subjects, 3, labels)
    assert (
        tallies_of(only_ratings(delimited(study.table(), separator), labels=LabelOptions("nominal")))
        == study.tallies()
    )


CELLS = [
    *["", "", "0", "1", "2", "3", "2.5", "-1", "1e+99", "a", "b", "NA", "s1", "s2", "2026-01-01"],
    *["id", "rater", "label", "n", "Total", "a_1", "a_2", "b_1", "b_2", '"', "...", "---", "  "],
]
tables = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=6), max_size=9),
    st.sampled_from([",", "\t", " ", "  ", "|"]),
)
places = st.sampled_from("12345")
few_labels = st.lists(st.sampled_from(CELLS), max_size=2).map(tuple)
options = st.just(ReadingOptions()) | st.builds(
    ReadingOptions,
    format=st.sampled_from(["auto", "counts", "ratings", "long", "crosstab"]),
    raters_in=st.sampled_from(["auto", "columns", "rows"]),
    grouping=st.sampled_from(["auto", "none", "variable_rater", "rater_variable", "header_rows", "sheets"]),
    columns_per_variable=st.none() | st.integers(2, 3),
    columns=st.dictionaries(places, st.sampled_from(get_args(ColumnRole)), max_size=3),
    sheets_are=st.sampled_from(["auto", "auto", *get_args(SheetsAre)]),
    occasions=st.sampled_from(["auto", "auto", "variables", "none"]),
    reference=st.sampled_from([None, None, "a", "Anna"]),
    rows=st.dictionaries(places, st.sampled_from(["header", "data", "ignored"]), max_size=2),
    labels=st.builds(
        LabelOptions,
        st.sampled_from(["nominal", "ordinal", "ratio"]),
        few_labels,
        few_labels,
        few_labels,
        few_labels,
    ),
)
files = st.builds(File, st.just("a.csv"), st.binary(max_size=60) | tables.map(str.encode))
sources = (
    tables
    | st.text(max_size=60)
    | st.lists(files, min_size=1, max_size=3)
    | st.builds(lambda study, form: FORMS[form](study), studies, st.sampled_from(list(FORMS)))
)


@hypothesis.settings(seeded, max_examples=200)
@hypothesis.given(sources, options)
def test_anything_gives_a_sound_reading_or_an_input_error(source, options):
    try:
        reading = read(source, options)
    except InputError as error:
        assert str(error)
        return
    assert all(it.place < sheet.grid.cells.shape[1] for sheet in reading.layout.shown for it in sheet.columns)
    for holder in (reading, *reading.variables):
        for remark in filter(None, (holder.problem, *holder.notes)):
            assert remark.message.say()
            assert json.dumps([choice.settings for choice in remark.choices])
    for ratings in (it.ratings for it in reading.variables if not (it.problem or reading.problem)):
        assert ratings.reference or (ratings.per_subject >= 2).sum() >= 2
        assert len(set(ratings.categories)) == len(ratings.categories) > ratings.category.max()
        assert ratings.level in ("nominal", "sets") or list(ratings.values) == sorted(set(ratings.values))
        if ratings.raters:
            assert len(set(ratings.raters)) == len(ratings.raters)
            flat = ratings.across_occasions() if ratings.occasions else ratings
            assert len(set(zip(flat.subject, flat.rater, strict=True))) == len(flat.subject)
