"""The consensus file, and opening it again."""

import csv
import io

import numpy as np
import pytest

import pycore
from pycore.common.messages import LANGUAGES
from tests.report.tables import awkward


def sheet(result, language="en"):
    text = result.export("consensus", language).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter="," if language == "en" else ";"))


def as_text(rows, delimiter=","):
    lines = io.StringIO()
    csv.writer(lines, delimiter=delimiter).writerows(rows)
    return lines.getvalue()


def test_every_subject_stands_in_its_place_and_no_tie_is_broken():
    table = "Id,Ann,Bo,Cy,Di\nz,cat,cat,cat,dog\nb,cat,dog,dog,cat\nm,cat,cat,dog,fox\n"
    table += "a,dog,dog,,dog\nk,fox,dog,cat,\n"
    assert sheet(pycore.analyze(table)) == [
        ["Subject", "Ann", "Bo", "Cy", "Di", "Majority", "Share", "Tie", "Final decision"],
        ["z", "cat", "cat", "cat", "dog", "cat", "75%", "", ""],
        ["b", "cat", "dog", "dog", "cat", "", "50%", "cat | dog", ""],
        ["m", "cat", "cat", "dog", "fox", "", "50%", "", ""],
        ["a", "dog", "dog", "", "dog", "dog", "100%", "", ""],
        ["k", "fox", "dog", "cat", "", "", "33%", "cat | dog | fox", ""],
    ]


def test_counts_stay_counts():
    assert sheet(pycore.analyze("Id,yes,no\na,4,0\nb,2,2\nc,1,3\n", format="counts"))[1:] == [
        ["a", "4", "0", "yes", "100%", "", ""],
        ["b", "2", "2", "", "50%", "yes | no", ""],
        ["c", "1", "3", "no", "75%", "", ""],
    ]


@pytest.mark.parametrize(("level", "between"), [("ordinal", "2 | 5"), ("interval", "3.5")])
def test_a_scale_also_has_a_median(level, between):
    table = "Id,A,B,C,D\na,1,2,5,5\nb,1,2,2,5\nc,5,1,2,\nd,1,1,1,2\n"
    header, *rows = sheet(pycore.analyze(table, format="ratings", level=level))
    assert [row[header.index("Median")] for row in rows] == [between, "2", "2", "1"]


def test_sets_have_the_labels_with_a_majority():
    table = "Id,A,B,C,D\n1,a;b,b;a,a;b;c,a;c\n2,none,none,none,a\n3,a,b,c,\n4,none,none,b,b\n"
    assert [row[5:8] for row in sheet(pycore.analyze(table, level="sets"))[1:]] == [
        ["a; b", "100%; 75%", "c"],
        ["∅", "75%", ""],
        ["", "33%", "a | b | c"],
        ["", "50%", "b | ∅"],
    ]


def test_no_cell_is_a_formula():
    rows = sheet(pycore.analyze(awkward()))
    assert rows[1][0] == "'=SUM(A1)"
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)


def labelled(choices, columns, subjects=30, seed=0, missing=0.0):
    generator = np.random.default_rng(seed)
    truth = generator.integers(len(choices), size=(subjects, 1))
    shape = subjects, columns
    codes = np.where(generator.random(shape) < 0.7, truth, generator.integers(len(choices), size=shape))
    return [[choices[code] if generator.random() >= missing else "" for code in row] for row in codes]


def wide(header, rows):
    return as_text([["Id", *header], *([f"s{i}", *row] for i, row in enumerate(rows))])


def crowd():
    rows = labelled(WORDS, 3, 200)
    given = [
        (f"s{i}", f"w{(7 * i + r) % 90}", label) for i, row in enumerate(rows) for r, label in enumerate(row)
    ]
    return as_text([("item", "worker", "label"), *given])


WORDS, PANEL = ("joy", "fear", "calm"), ("Ann", "Bo", "Cy")
SETS = ("joy", "joy; fear", "calm; joy", "fear", "none", "calm", "fear; calm; joy")
SCORES = [[f"{i * 1.7 + (i * r) % 5 / 3:.2f}" for r in range(1, 4)] for i in range(30)]
#: The table, the settings that it needs, and those that its consensus file needs.
KINDS = {
    "ratings": (wide(PANEL, labelled(WORDS, 3, missing=0.1)), {}, {}),
    "two raters": (wide(PANEL[:2], labelled(("0", "1"), 2)), {"format": "ratings"}, {}),
    "signs": (wide(PANEL, labelled(("+", "++", "-"), 3)), {"keep": "-"}, {"keep": "-"}),
    "awkward": (as_text(awkward()), {}, {}),
    "counts": (wide(WORDS, [[row.count(word) for word in WORDS] for row in labelled(WORDS, 5)]), {}, {}),
    "crowd": (crowd(), {}, {}),
    "sets": (wide(PANEL, labelled(SETS, 3, missing=0.1)), {"level": "sets"}, {}),
    "unnamed raters": (
        as_text(
            [("item", "label"), *((f"s{i}", it) for i, row in enumerate(labelled(WORDS, 3)) for it in row)]
        ),
        {},
        {},
    ),
    "unnamed raters' sets": (
        as_text(
            [("item", "label"), *((f"s{i}", it) for i, row in enumerate(labelled(SETS, 3)) for it in row)]
        ),
        {"level": "sets"},
        {},
    ),
    "ordered": (wide(PANEL, labelled("12345", 3)), {"level": "ordinal"}, {"level": "ordinal"}),
    "scores": (wide(PANEL, SCORES), {"level": "interval"}, {"level": "interval"}),
    "codebook": (
        wide(
            [f"{variable}_{rater}" for variable in ("mood", "urgent") for rater in PANEL],
            [
                one + other
                for one, other in zip(labelled(WORDS, 3), labelled(("yes", "no"), 3, seed=1), strict=True)
            ],
        ),
        {},
        {},
    ),
    "occasions": (
        wide([f"{rater}_t{time}" for time in (1, 2) for rater in PANEL], labelled(WORDS, 6)),
        {"occasions": "variables"},
        {},
    ),
    "one rater": (
        as_text(
            [("Image", "Reader", "Session", "Rating")]
            + [
                (f"s{i}", "Ann", time, label)
                for i, row in enumerate(labelled(WORDS, 2))
                for time, label in enumerate(row, 1)
            ]
        ),
        {},
        {},
    ),
    "reference": (wide([*PANEL, "Key"], labelled(WORDS, 4)), {"reference": "Key"}, {}),
    "subgroups and clusters": (
        wide(
            ["Site", "Ward", *PANEL],
            [["NS"[i % 2], f"w{i % 10}", *row] for i, row in enumerate(labelled(WORDS, 3))],
        ),
        {"columns": {"Site": "subgroup", "Ward": "cluster"}},
        {},
    ),
}


def lines(result):
    return [each.apa() for each in (result, *result.variables.values())]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_opened_again_it_gives_the_same_agreement(kind, language):
    table, settings, again = KINDS[kind]
    quick = {"interval": "analytic"}
    first = pycore.analyze(table, **settings, **quick)
    header, *rows = sheet(first, language)
    delimiter = "," if language == "en" else ";"
    untouched = pycore.analyze(as_text([header, *rows], delimiter), **again, **quick)
    assert lines(untouched) == lines(first)
    assert sheet(untouched, language) == [header, *rows]

    proposed = {"ordered": -5}.get(kind, -4)
    # A subject's decision holds for all its occasions.
    decidable = rows[::2] if kind in ("occasions", "one rater") else rows
    for filled in (decidable[::5], decidable):
        for row in filled:
            row[-1] = row[proposed]
        decided = as_text([header, *rows], delimiter)
        reopened = pycore.analyze(decided, **again, **quick)
        assert lines(reopened) == lines(first)
        offers = [
            note
            for note in reopened._study.notes
            if note.kind == "offer" and header[-1] in note.message.say()
        ]
        taken = pycore.analyze(decided, **again | offers[0].choices[0].settings, **quick)
        assert lines(taken) == lines(first)
        assert taken._study.reading.variables[0].ratings.reference.name == header[-1]


def test_it_is_known_by_its_headers_whatever_the_raters_are_called_and_whatever_is_added():
    first = pycore.analyze(
        wide(("sheet", "key"), labelled(WORDS, 2)), columns={"sheet": "rating", "key": "rating"}
    )
    header, *rows = sheet(first)
    edited = [[header[0], "Text", *header[1:], "Notes"]]
    edited += [
        [row[0], f"What was said in the post with the name {row[0]}", *row[1:], "ask Bo" * (not row[3])]
        for row in rows
    ]
    assert pycore.analyze(as_text(edited)).apa() == first.apa()
