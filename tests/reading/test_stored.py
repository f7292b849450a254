"""A stored design reads its table again, and a corrected one, without a guess."""

import json

import pytest

from pycore.common.errors import InputError
from pycore.reading import Design, File, ReadingOptions, driver, read
from tests.reading.forms import FORMS
from tests.reading.studies import delimited, problem_of, simulate, triples_of


def saved(source, **options):
    return Design.from_json(json.loads(json.dumps(read(source, ReadingOptions(**options)).design.to_json())))


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_read_again_without_a_guess(form, monkeypatch):
    source = FORMS[form](simulate())
    first, design = read(source), saved(source)
    monkeypatch.delattr(driver, "choose")
    again = read(source, design=design)
    assert (again.design, problem_of(again)) == (first.design, None)
    assert triples_of(again.variables[0].ratings) == triples_of(first.variables[0].ratings)


def test_the_stored_form():
    table = "Pilot\nid,Anna_t1,Anna_t2,Ben_t1,Ben_t2\ns1,a,a,a,a\ns2,b,b,b,a\ns3,b,b,b,b\ns4,a,a,a,a"
    rated = [
        {"header": f"{rater}_{time}", "role": "rating", "rater": rater, "occasion": time}
        for rater in ("Anna", "Ben")
        for time in ("t1", "t2")
    ]
    assert read(table).design.to_json() == {
        "format": "ratings",
        "columns": [{"header": "id", "role": "subject"}, *rated],
        "sheets": [{"header_lines": [2], "ignored_rows": [{"line": 1, "begins": ["Pilot"]}]}],
        "grouping": "rater_variable",
        "levels": [{"variable": "", "level": "nominal"}],
    }


@pytest.mark.parametrize("subjects", [15, 40])
def test_a_corrected_table_keeps_its_ignored_rows(subjects):
    def table(study):
        return delimited([*study.table(), ["Mean", *[len(study.subjects) / 7] * 4]])

    design = saved(table(simulate(24, labels="likert")), rows={"6": "ignored"})
    study = simulate(subjects, labels="likert")
    study = study._replace(subjects=study.subjects[1:], ratings=study.ratings[1:])
    ratings = read(File("new name.csv", table(study).encode()), design=design).variables[0].ratings
    assert triples_of(ratings) == sorted(it for it in study.triples() if it[0] != "s5")


def test_joined_files_are_told_apart_by_their_names():
    files = [File("Anna.csv", b"id,code\ns1,a\ns2,b\ns3,a"), File("Ben.csv", b"code,id\nb,s3\nb,s2\na,s1")]
    design = saved(files)
    assert triples_of(read(files[::-1], design=design).variables[0].ratings) == triples_of(
        read(files).variables[0].ratings
    )
    with pytest.raises(InputError, match="Ben differs"):
        read([files[0], files[1]._replace(name="Cleo.csv")], design=design)


@pytest.mark.parametrize(
    ("header", "message"), [("id,R2,R1", "R1 is not where"), ("id,R1,R2,R3", "no column R3")]
)
def test_other_headers_are_refused(header, message):
    rows = "\ns1,a,a\ns2,b,a\ns3,b,b"
    with pytest.raises(InputError, match=message):
        read(header + rows, design=saved("id,R1,R2" + rows))


@pytest.mark.parametrize(
    "plain",
    [
        [],
        {"format": "ratings"},
        {"format": "wide", "columns": []},
        {"format": "long", "columns": [{"header": 1, "role": "rating"}]},
        {"format": "long", "columns": [], "sheets": [{"column_numbers": [4]}]},
        {"format": "long", "columns": [], "more": 1},
    ],
)
def test_a_damaged_design(plain):
    with pytest.raises(InputError, match="damaged"):
        Design.from_json(plain)
