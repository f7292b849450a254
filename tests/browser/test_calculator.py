"""Paste, glance, copy."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pycore import analyze
from pycore.examples import NAMES, example
from tests.browser.journey import copied, downloaded, enter, paste, settle, unfold, unfold_all
from tests.report.tables import ONE_CATEGORY

MISTYPED = example("posts").replace("7\t2\t2\t0", "7\t2\t2\t1")


@pytest.fixture(autouse=True)
def _visit(page, site_url):
    page.goto(site_url)


def test_from_a_paste_to_the_line_on_the_clipboard(page):
    paste(page, example("posts"))
    for figure in (".542", "moderate", ".0922", "5.88", ".634", ".444", ".556", "Weakest: “Neutral”"):
        expect(page.locator("#results")).to_contain_text(figure)
    expect(page.locator("input[name=format][value=counts]")).to_be_checked()
    line = analyze(example("posts")).apa()
    expect(page.locator("#spoken")).to_have_text(line)
    forms = copied(page, "#copy-apa")
    assert forms["text/plain"] == line
    assert "<i>z</i> = 5.88, <i>p</i> &lt; .001" in forms["text/html"]


def test_raw_ratings_set_the_toggle_and_give_the_pairs_and_the_working(page):
    enter(page, example("diaries"))
    expect(page.locator("input[name=format][value=ratings]")).to_be_checked()
    expect(page.locator(".facts")).to_contain_text(re.compile(r"\.736.*\.362.*30 50\.0%"))
    expect(unfold(page, "raters")).to_contain_text("from .53 to .64. Their mean, Light's kappa, is .586")
    working = unfold(page, "working")
    expect(working.locator("mfrac", has_text=".736−.362")).to_be_visible()
    expect(working).to_contain_text("Percentile bootstrap")


def test_a_bad_row_takes_the_result_away_and_leads_to_its_line(page):
    enter(page, example("posts"))
    enter(page, MISTYPED, "problem")
    expect(page.locator("#preview tr.problem")).to_have_count(1)
    assert not re.search(r"\d", page.locator("#results").text_content())
    page.get_by_role("button", name="Go to line 8").click()
    assert (
        page.eval_on_selector("#data", "box => box.value.slice(box.selectionStart, box.selectionEnd)")
        == "7\t2\t2\t1"
    )
    page.click("#problem [data-set*=allow_uneven]")
    expect(page.locator("#apa")).to_contain_text("9 subjects, 4 raters each; 1 subject")
    # Accepting uneven totals holds for that table only.
    enter(page, MISTYPED.replace("9\t4", "9\t5"), "problem")


def test_a_format_that_does_not_fit_offers_the_other(page):
    page.check("input[name=format][value=counts]")
    enter(page, example("diaries"), "problem")
    expect(page.locator("input[name=format][value=counts]")).to_be_checked()
    page.click("#problem [data-set*=ratings]")
    expect(page.locator("#apa")).to_contain_text("κ = .59")


def test_undefined_kappa_still_gives_a_sentence(page):
    enter(page, ONE_CATEGORY)
    expect(page.locator(".headline")).to_contain_text("100% agreement")
    expect(page.locator("#apa")).to_contain_text("undefined because all ratings fell in one category")


def test_the_result_follows_the_last_keystroke(page):
    enter(page, "id,A,B,C\ns1,x,x,x\ns2,y,y,y\ns3,x,x,y")
    page.keyboard.type("\ns4,y,y,y\ns5,x,x,x")
    settle(page)
    assert page.text_content("#apa") == analyze(page.input_value("#data")).apa()


def test_clear_can_be_undone_and_a_reload_keeps_data_and_settings_in_that_tab_only(page, site_url):
    enter(page, example("diaries"))
    unfold(page, "writeup").get_by_label("Decimals").select_option("3")
    page.click("#clear")
    settle(page, "ready")
    expect(page.locator("#apa")).to_have_count(0)
    page.click("#undo")
    page.reload()
    expect(page.locator("#apa")).to_contain_text("κ = .586")
    other = page.context.new_page()
    other.goto(site_url)
    settle(other, "ready")
    expect(other.locator("#data")).to_have_value("")


def test_a_change_of_language_keeps_the_data_and_the_write_up_can_differ(page):
    enter(page, example("diaries"))
    page.get_by_role("link", name="Italiano").click()
    expect(page.locator("#apa")).to_contain_text("κ di Fleiss = ,59")
    unfold(page, "writeup").locator("[data-path*=lang]").select_option("pl")
    expect(page.locator("#apa")).to_contain_text("κF = .586")
    expect(page.locator(".verdict")).to_have_text("accordo moderato")


@pytest.mark.parametrize("name", NAMES)
def test_an_example_needs_no_python_and_equals_the_live_result(page, site_url, name):
    enter(page, example(name) + "\n")
    unfold_all(page)
    with page.context.browser.new_context(service_workers="block") as context:
        context.route("**/*.wasm*", lambda route: None)
        waiting = context.new_page()
        waiting.goto(site_url)
        waiting.click(f"[data-example={name}]")
        settle(waiting)
        unfold_all(waiting)
        expect(waiting.locator("#loading")).to_be_visible()
        for region in ("#preview", "#results"):
            assert waiting.inner_html(region) == page.inner_html(region)


def test_100000_subjects_give_the_native_kappa_and_stay_out_of_the_box(page):
    generator = np.random.default_rng(3)
    truth, slips = generator.integers(0, 4, (100_000, 1)), generator.integers(0, 4, (100_000, 5))
    ratings = np.where(generator.random((100_000, 5)) < 0.7, truth, slips)
    rows = [f"s{i}\t" + "\t".join("abcd"[code] for code in row) for i, row in enumerate(ratings.tolist())]
    rows[70_000] = "gap\ta\tb\t\t\t"
    table = "\n".join(["id\tA\tB\tC\tD\tE", *rows])
    paste(page, table)
    assert len(page.input_value("#data")) < 10_000
    expect(page.locator("#source-note")).to_contain_text("lines 1 to 200 of 100,001")
    page.click("#filter-rows")
    page.get_by_role("button", name="Go to line 70,002").click()
    page.keyboard.insert_text("gap\ta\tb\tb\tb\tb")
    expect(page.locator("#apa")).to_contain_text("(100,000 subjects, 5 raters each)")
    in_browser = json.loads(downloaded(page, unfold(page, "writeup").locator("[data-download=json]")))
    native = analyze(table.replace("gap\ta\tb\t\t\t", "gap\ta\tb\tb\tb\tb")).fleiss
    assert in_browser["fleiss"]["estimate"] == pytest.approx(native.estimate, rel=1e-12)
    assert in_browser["fleiss"]["ci"] == pytest.approx(native.ci, rel=1e-9)
    page.get_by_role("link", name="Italiano").click()
    expect(page.locator("#apa")).to_contain_text("100.000 soggetti")
