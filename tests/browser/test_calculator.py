"""Paste, glance, copy."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pycore import analyze
from pycore.examples import NAMES, example
from tests.browser.journey import copied, downloaded, enter, paste, ratings, reports, settle, unfold

MISTYPED = example("posts").replace("7\t2\t2\t0", "7\t2\t2\t1")


def test_from_a_paste_to_the_line_on_the_clipboard(tab):
    paste(tab, example("posts"))
    for figure in (".542", "moderate", ".0922", "5.88", ".634", ".444", ".556"):
        expect(tab.locator("#results")).to_contain_text(figure)
    expect(tab.locator("input[name=format][value=counts]")).to_be_checked()
    expect(tab.locator("#counts-view")).to_be_visible()
    line = analyze(example("posts")).apa()
    expect(tab.locator("#spoken")).to_have_text(line)
    forms = copied(tab, "#copy-apa")
    assert forms["text/plain"] == line
    assert "<i>z</i> = 5.88, <i>p</i> &lt; .001" in forms["text/html"]


def test_details_take_the_whole_width_one_at_a_time(tab):
    enter(tab, example("diaries"))
    expect(tab.locator("input[name=format][value=ratings]")).to_be_checked()
    expect(tab.locator("[data-section]:visible")).to_have_count(0)
    expect(unfold(tab, "raters")).to_contain_text("Light's kappa, is .586")
    working = unfold(tab, "working")
    expect(working.locator("mfrac", has_text=".736−.362")).to_be_visible()
    expect(tab.locator("[data-section]:visible")).to_have_count(1)
    assert working.bounding_box()["width"] == tab.locator("main").bounding_box()["width"]


def test_on_a_phone_the_result_comes_straight_after_the_box(tab):
    tab.set_viewport_size({"width": 375, "height": 800})
    enter(tab, example("diaries"))
    box, headline, preview = (tab.locator(each).bounding_box() for each in ("#data", "#headline", "#preview"))
    assert headline["y"] - box["y"] - box["height"] < 220
    assert preview["y"] > headline["y"]


def test_a_bad_row_takes_the_result_away_and_leads_to_its_line(tab):
    enter(tab, example("posts"))
    enter(tab, MISTYPED, "problem")
    expect(tab.locator("#preview tr.problem")).to_have_count(1)
    assert not re.search(r"\d", tab.locator("#results").text_content())
    tab.get_by_role("button", name="Go to line 8").click()
    selected = tab.eval_on_selector("#data", "box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert selected == "7\t2\t2\t1"
    tab.click("#asking [data-set*=allow_uneven]")
    expect(tab.locator("#apa")).to_contain_text("9 subjects")
    # Accepting uneven totals holds for that table only.
    enter(tab, "Item\tyes\tno\n1\t3\t0\n2\t1\t2\n3\t0\t3\n4\t3\t1\n5\t0\t3\n6\t2\t1\n", "problem")
    tab.click("#load-example")
    enter(tab, MISTYPED, "problem")


def test_a_format_chosen_first_stays_and_offers_the_other_if_it_does_not_fit(tab):
    table = ratings(seed="unfit")
    tab.check("input[name=format][value=counts]")
    enter(tab, table, "problem")
    expect(tab.locator("input[name=format][value=counts]")).to_be_checked()
    tab.click("#asking [data-set*=format]")
    reports(tab, table)


def test_the_chosen_measure_leads_the_result_and_sets_the_level_that_it_needs(tab):
    table = ratings(raters="AB", labels="1234", seed="measured")
    enter(tab, table)
    expect(tab.locator("#headline")).to_contain_text("Cohen's κ")
    tab.select_option("select[name=measure]", "krippendorff_ordinal")
    expect(tab.locator("#headline")).to_contain_text("Krippendorff's α (ordinal)")
    reports(tab, table, level="ordinal", measure="krippendorff_ordinal")


def test_the_result_follows_the_last_keystroke(tab):
    enter(tab, "id,A,B,C\ns1,x,x,x\ns2,y,y,y\ns3,x,x,y")
    tab.keyboard.type("\ns4,y,y,y\ns5,x,x,x")
    settle(tab)
    assert tab.text_content("#apa") == analyze(tab.input_value("#data")).apa()


def test_a_wide_interval_leads_to_a_plan_and_back(tab):
    tab.click("#load-example")
    tab.click("#results [data-plan]")
    expect(tab.locator("#plan [data-path*=kappa]")).to_have_value("0.54")
    expect(tab.locator("#data")).to_be_hidden()
    with_four = tab.text_content("#protocol")
    tab.fill("#plan [data-path*=raters]", "2")
    with_two = copied(tab, "#copy-protocol")["text/plain"]
    assert with_four != with_two == tab.text_content("#protocol")
    tab.go_back()
    reports(tab, example("posts"))


def test_data_and_settings_last_through_a_change_of_language_in_that_tab_only(page, site_url):
    page.goto(site_url)
    enter(page, example("diaries"))
    write_up = unfold(page, "writeup")
    write_up.get_by_label("Decimals").select_option("3")
    write_up.locator("[data-path*=lang]").select_option("pl")
    expect(page.locator("#apa")).to_contain_text("κF = .586")
    expect(page.locator(".verdict")).to_have_text("moderate agreement")
    page.get_by_role("link", name="Italiano").click()
    expect(page.locator("#apa")).to_contain_text("κ di Fleiss = ,586")
    other = page.context.new_page()
    other.goto(site_url)
    assert other.evaluate("sessionStorage.getItem('fleiss-table')") is None


def test_the_examples_need_no_python_and_equal_the_live_results(tab, page, site_url):
    page.context.route("**/*.wasm*", lambda route: None)
    page.goto(site_url)
    for name in NAMES:
        # Loading it takes back whatever another test has set for it.
        tab.click(f"[data-example={name}]")
        enter(tab, example(name) + "\n")
        page.click(f"[data-example={name}]")
        settle(page)
        for region in ("#preview", "#results"):
            assert page.inner_text(region) == tab.inner_text(region)
        if name == "posts":
            assert unfold(page, "writeup").inner_text() == unfold(tab, "writeup").inner_text()
    expect(page.locator("#loading")).to_be_visible()


def test_100000_subjects_give_the_native_kappa_and_stay_out_of_the_box(tab):
    generator = np.random.default_rng(3)
    truth, slips = generator.integers(0, 4, (100_000, 1)), generator.integers(0, 4, (100_000, 5))
    ratings = np.where(generator.random((100_000, 5)) < 0.7, truth, slips)
    rows = [f"s{i}\t" + "\t".join("abcd"[code] for code in row) for i, row in enumerate(ratings.tolist())]
    rows[70_000] = "gap\ta\tb\t\t\t"
    table = "\n".join(["id\tA\tB\tC\tD\tE", *rows])
    paste(tab, table)
    assert len(tab.input_value("#data")) < 10_000
    expect(tab.locator("#source-note")).to_contain_text("lines 1 to 200 of 100,001")
    tab.click("#filter-rows")
    tab.get_by_role("button", name="Go to line 70,002").click()
    tab.keyboard.insert_text("gap\ta\tb\tb\tb\tb")
    expect(tab.locator("#apa")).to_contain_text("(100,000 subjects, 5 raters each)")
    in_browser = json.loads(downloaded(tab, unfold(tab, "writeup").locator("[data-download=json]")))
    native = analyze(table.replace("gap\ta\tb\t\t\t", "gap\ta\tb\tb\tb\tb")).fleiss
    assert in_browser["fleiss"]["estimate"] == pytest.approx(native.estimate, rel=1e-12)
    assert in_browser["fleiss"]["ci"] == pytest.approx(native.ci, abs=1e-6)
