"""The keys of a result, and the same figures in rows."""

import pytest

from pycore.api.analyze import open_study
from pycore.study.records import result_record, result_rows, study_record
from tests.report.tables import findings_of, listed, simulated

# Shrout and Fleiss (1979), whose mean squares are 11.24 between subjects and 1.02 for the residual.
JUDGES = listed(["9,2,5,8", "6,1,3,2", "8,4,6,8", "7,1,2,6", "10,5,6,9", "6,2,4,7"])


def test_an_icc_has_its_f_test_and_w_its_chi_square():
    record = study_record(open_study(JUDGES, {"format": "ratings", "level": "interval", "draws": 200}))
    icc, concordance = record["icc_2_1"], record["kendall_w"]
    assert record["reported"] == {
        "measure": "icc_2_1",
        "subjects": 6,
        "estimate": icc["estimate"],
        "ci": icc["ci"],
    }
    assert [icc[name] for name in ("estimate", "f", "df1", "df2")] == pytest.approx(
        [0.29, 11.03, 5, 15], abs=0.005
    )
    assert (concordance["chi2"], concordance["df"]) == pytest.approx((4 * 5 * concordance["estimate"], 5))


def test_two_raters_have_their_table_and_its_figures_in_the_record_and_in_rows():
    table = listed(["no,no"] * 30 + ["no,yes"] * 16 + ["yes,no"] * 4 + ["yes,yes"] * 10)
    record = result_record(findings_of(table, draws=200))
    assert record["two_raters"]["table"] == {"no": {"no": 30, "yes": 16}, "yes": {"no": 4, "yes": 10}}
    rows = {(measure, item): figures for measure, item, figures in result_rows(record)}
    assert rows["cross_table", "no|yes"]["estimate"] == 16
    assert rows["symmetry", ""]["chi2"] == pytest.approx(7.2)
    assert rows["specific_agreement", "yes"]["estimate"] == 0.5
    assert rows["reported", "cohen"] == record["cohen"]


def test_a_nested_result_keeps_its_keys_and_its_reported_interval_with_fewer_draws():
    findings = findings_of(simulated(20, 3, ["ant", "bee", "cat"]), draws=200)
    whole, brief = (result_record(findings, drawn) for drawn in ("all", "reported"))
    assert brief.keys() == whole.keys()
    assert brief["reported"] == whole["reported"]
    assert brief["conger"]["estimate"] == whole["conger"]["estimate"]
    assert brief["conger"]["ci"] is None is not whole["conger"]["ci"]
