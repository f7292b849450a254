"""Studies with a design, from the pasted table to the sentences, tables, keys and files."""

import csv
import io
import itertools
import json
import subprocess
import sys

import pytest

from pycore import InputError, analyze
from pycore.examples import example
from tests.stats.designs import MISSING, simulated

WORDS = ("low", "middle", "high")
GROUPS = {"juniors": ["Ann", "Bob"], "seniors": ["Cy", "Dot"]}
RATERS = ("Ann", "Bob", "Cy", "Dot")


def long_table(codes, truth, *, labels=WORDS, **facts):
    """`codes` is (subjects, raters, occasions). `facts` are further columns with a value for each subject."""
    header = ["Case", "Rater", "Rating", *facts]
    header += ["Session"] * (codes.shape[2] > 1) + ["Gold standard"] * (truth is not None)
    rows = [header]
    for case, rater, session in itertools.product(*map(range, codes.shape)):
        if (code := codes[case, rater, session]) != MISSING:
            row = [f"c{case}", RATERS[rater], labels[code], *(fact[case] for fact in facts.values())]
            row += [f"t{session + 1}"] * (codes.shape[2] > 1)
            rows.append(row + ([] if truth is None else [labels[truth[case]] if truth[case] >= 0 else ""]))
    return "\n".join("\t".join(map(str, row)) for row in rows)


def quickly(table, **settings):
    return analyze(table, **{"interval": "analytic", **settings})


def trained():
    """Raters who all but guess at first, and are nearly perfect afterwards."""
    codes, truth = simulated(1, (60, 3, 2), skill=0.97)
    codes[:, :, 0] = (codes[:, :, 0] + simulated(2, (60, 3), skill=0)[0] // 2) % 3
    return codes, truth


def test_an_attribute_study_has_its_four_tables_and_says_which_occasion_leads():
    result = quickly(example("readers"))
    assert result.apa().startswith("Agreement on the first occasion (“1”) among the three raters was")
    assert "(40 subjects, 3 raters each)" in result.apa()
    report = result.export("md").decode()
    for title in (
        "Agreement Within Each Rater",
        "Each Rater Against the Reference Standard",
        "Agreement Between Raters",
        "All Raters Against the Reference Standard",
    ):
        assert title in report
    assert report.count("The ratings are those of occasion “1”.") == 3
    assert all(author in report.split("References")[1] for author in ("Clopper", "Schouten", "Vanbelle"))


def test_the_reference_is_told_in_counts_that_can_be_checked_by_hand():
    rows = ["yes,yes,yes,yes"] * 5 + ["no,no,no,no"] * 2 + ["yes,no,no,no", "no,no,yes,yes", "no,no,no,"]
    table = "Case,A,B,C,Gold standard\n" + "\n".join(f"c{case},{row}" for case, row in enumerate(rows))
    paragraph = quickly(table).paragraph()
    assert "A (77.8%, 95% CI [40.0%, 97.2%]; κ = .50)" in paragraph
    assert "in 7 of 9 subjects (77.8%), and more than half of the ratings did in 8 (88.9%)" in paragraph
    assert "The reference standard was missing for 1 of the 10 subjects." in paragraph
    assert "For “yes”, sensitivity was 83.3% to 100.0% and specificity 66.7% to 100.0%." in paragraph


def test_a_clear_difference_is_told_with_its_direction_and_the_table_has_the_same_sign():
    result = analyze(long_table(trained()[0], None), draws=1000)
    compared = result.comparisons["t1|t2"]
    assert compared["difference"] == pytest.approx(
        result.occasions["t1"].reported.estimate - result.occasions["t2"].reported.estimate
    )
    assert compared["ci"][1] < 0
    assert "Agreement was lower for occasion “t1” than for occasion “t2”" in result.paragraph()
    assert "t1 − t2" in result.export("comparisons").decode()


def test_an_unclear_difference_is_not_told_as_no_difference():
    paragraph = quickly(long_table(simulated(1, (30, 3, 2))[0], None)).paragraph()
    assert "The data do not show whether agreement was higher for occasion “t1” or for" in paragraph


def test_one_rater_is_set_against_themself_or_the_reference():
    codes, truth = simulated(3, (30, 1, 2))
    assert (
        quickly(long_table(codes, None))
        .apa()
        .startswith("Agreement between the repeated readings by Ann was")
    )
    rows = [f"c{case},{WORDS[codes[case, 0, 0]]},{WORDS[truth[case]]}" for case in range(30)]
    result = analyze("\n".join(["Case,Ann,Gold standard", *rows]))
    assert result.apa().startswith("Agreement between the reference standard and Ann was")
    ann = result.reference["raters"]["Ann"]
    assert (ann["kappa"], *ann["kappa_ci"]) == pytest.approx((result.reported.estimate, *result.reported.ci))


def test_occasions_without_a_rater_are_one_raters():
    table = long_table(simulated(3, (30, 1, 2))[0], None)
    unnamed = quickly(table.replace("Rater\t", "").replace("Ann\t", ""))
    assert unnamed.apa().startswith("Agreement from one occasion to another was")
    assert unnamed.reported == quickly(table).reported


def test_a_group_of_one_is_set_against_the_panel():
    table = long_table(simulated(4, (40, 4, 1))[0], None)
    result = quickly(table, rater_groups={"people": RATERS[:3], "model": ["Dot"]})
    between = result.between_groups["people|model"]
    assert (list(result.rater_groups), list(between["gap"]), result.comparisons) == (
        ["people"],
        ["people"],
        {},
    )
    assert between["gap"]["people"]["difference"] == pytest.approx(
        between["estimate"] - result.rater_groups["people"].measure("conger").estimate
    )
    assert "agreement within “people”" in result.paragraph()


def test_occasions_and_subgroups_of_the_same_names_are_both_compared():
    table = long_table(simulated(5, (40, 2, 2))[0], None, Site=["t1", "t2"] * 20)
    comparisons = quickly(table, columns={"Site": "subgroup"}).comparisons
    assert {name: each["of"] for name, each in comparisons.items()} == {
        "t1|t2": "occasions",
        "subgroups:t1|t2": "subgroups",
    }


def test_clusters_replace_the_exact_intervals_and_the_test():
    codes, truth = simulated(6, (60, 3, 1))
    table = long_table(codes, truth, Patient=[f"p{case // 4}" for case in range(60)])
    result = analyze(table, columns={"Patient": "cluster"}, draws=200)
    assert "60 subjects in 15 clusters" in result.apa()
    assert "z =" not in result.paragraph()
    assert "Clopper" not in result.export("md").decode()


@pytest.mark.parametrize(
    ("labels", "settings"),
    [
        (WORDS, {}),
        (WORDS, {"level": "ordinal", "order": WORDS}),
        ([f"{code * 1.37:.2f}" for code in range(90)], {}),
        (("sad", "sad; angry", "angry"), {"level": "sets"}),
    ],
    ids=["nominal", "ordinal", "scores", "sets"],
)
def test_all_roles_combine_in_every_kind_of_file(labels, settings):
    codes, truth = simulated(7, (48, 4, 2), categories=len(labels), missing=0.03)
    truth[0] = MISSING
    facts = {"Site": ["north", "east"] * 24, "Patient": [f"p{case // 3}" for case in range(48)]}
    columns = {"Site": "subgroup", "Patient": "cluster"}
    result = quickly(
        long_table(codes, truth, labels=labels, **facts), columns=columns, rater_groups=GROUPS, **settings
    )
    record = json.loads(result.export("json"))
    assert list(record["comparisons"]) == ["t1|t2", "north|east", "juniors|seniors"]
    assert record["subgroups"]["north"]["reference"]["subjects"] == 23
    rows = {
        (row["measure"], row["item"]): row
        for row in csv.DictReader(io.StringIO(result.export("csv").decode("utf-8-sig")))
    }
    assert (
        float(rows["between_groups", "juniors|seniors"]["estimate"])
        == record["between_groups"]["juniors|seniors"]["estimate"]
    )
    assert (
        float(rows["reported", f"within: Ann: {record['within']['Ann']['reported']['measure']}"]["estimate"])
        == record["within"]["Ann"]["reported"]["estimate"]
    )
    assert result.paragraph().count("Subgroups and groups are measured on occasion “t1”.") == 1
    assert "Comparisons of Agreement" in result.export("tex").decode()
    for figure in ("reference", "occasions", "subgroups", "groups", "gaps", "comparisons"):
        assert "<circle" in result.export(figure).decode()


def test_each_variable_of_a_codebook_has_its_own_design():
    codes, _ = simulated(8, (30, 2, 2, 2))
    rows = ["Case,Rater,Session,tone,topic"]
    for case, rater, session in itertools.product(*map(range, codes.shape[:3])):
        tone, topic = codes[case, rater, session]
        rows.append(f"c{case},{RATERS[rater]},{session + 1},{WORDS[tone]},{'xyz'[topic]}")
    result = quickly("\n".join(rows))
    assert "First occasion (“1”)" in result.apa()
    assert [list(each.within) for each in result.variables.values()] == [["Ann", "Bob"]] * 2
    assert result.export("md").decode().count("Agreement Within Each Rater") == 2


@pytest.mark.parametrize(
    ("facts", "settings", "message"),
    [
        ({"Ward": ["w"] * 120}, {"columns": {"Ward": "cluster"}}, "All subjects are in one cluster"),
        (
            {"Ward": [f"w{case // 2}" for case in range(120)]},
            {"columns": {"Ward": "subgroup"}},
            "60 subgroups",
        ),
        ({}, {"rater_groups": {"a": ["Ann", "Bob"], "b": ["Bob", "Cy"]}}, "“Bob” is in both “a” and “b”"),
    ],
)
def test_a_design_that_makes_no_sense_is_refused(facts, settings, message):
    with pytest.raises(InputError, match=message):
        quickly(long_table(simulated(9, (120, 3, 1))[0], None, **facts), **settings)


def test_a_reference_in_other_labels_is_never_silently_wrong():
    codes, truth = simulated(9, (30, 3, 1), categories=2)
    labels = ("benign", "malignant", "B", "M")
    table = long_table(codes, truth + 2, labels=labels)
    with pytest.raises(InputError, match="only labels that no rater used, such as “B”, “M”"):
        quickly(table, reference="Gold standard")
    half = (
        quickly(table, reference="Gold standard", rename={"B": "benign"})
        ._study.findings()
        .design.summary()[0]
    )
    assert "no rating can match them: “M”." in half.text.say()
    whole = quickly(table, reference="Gold standard", rename={"B": "benign", "M": "malignant"})
    assert whole.reference["raters"]["Ann"]["accuracy"] == (codes[:, 0, 0] == truth).mean()


def test_past_ten_subgroups_each_has_a_result_and_none_a_comparison():
    table = long_table(simulated(9, (110, 3, 1))[0], None, Site=[f"s{case % 11}" for case in range(110)])
    result = quickly(table, columns={"Site": "subgroup"})
    assert (len(result.subgroups), result.comparisons) == (11, {})
    assert "lowest for" in result.paragraph()


@pytest.mark.skipif(sys.platform == "emscripten", reason="needs a new process")
def test_a_plain_table_imports_none_of_this():
    late = ["pycore.stats.designs", "pycore.report.designs", "pycore.study.design_records"]
    code = (
        "import sys, pycore; from pycore.examples import example;"
        "[pycore.analyze(example('posts'), draws=200).export(kind) for kind in ('md', 'csv')];"
        "print([name for name in sys.modules if name.startswith(tuple(sys.argv[1:]))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code, *late], text=True).strip() == "[]"
