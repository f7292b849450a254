"""What leaves the page: copies, downloads and print, and nothing else."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from pycore import analyze
from pycore.examples import example
from tests.browser.journey import (
    copied,
    downloaded,
    enter,
    open_files,
    ratings,
    settle,
    unfold,
    unfold_all,
    view,
    workbook,
)
from tests.report.tables import AWKWARD_LABELS, awkward

SECRET = "Zyxwv"


def test_downloads_are_what_the_api_gives(tab):
    tab.click("[data-example=diaries]")
    section, native = unfold(tab, "writeup"), analyze(example("diaries"))
    for kind in ("md", "tex", "bib", "consensus", "r", "py"):
        assert downloaded(tab, section.locator(f"[data-download={kind}]")) == native.export(kind)
    assert downloaded(tab, section.locator("[data-download=docx]")).startswith(b"PK")
    assert downloaded(tab, section.locator("[data-name='agreement-raters.svg']")) == native.export("raters")
    assert downloaded(tab, section.locator("[data-name='agreement-scale.png']")).startswith(b"\x89PNG")
    assert copied(tab, "#copy-paragraph")["text/plain"] == native.paragraph()
    assert "border-top" in copied(tab, "#copy-table-1")["text/html"]


def test_awkward_labels_stay_text(tab):
    table = io.StringIO()
    csv.writer(table).writerows(awkward())
    enter(tab, table.getvalue())
    unfold_all(tab)
    expect(view(tab, "counts").locator("thead th")).to_contain_text(AWKWARD_LABELS[:1])
    expect(tab.locator(".calculator b, .calculator i:text-is('r')")).to_have_count(0)
    forms = copied(tab, "#copy-table-1")
    assert "&lt;b&gt;x&lt;/b&gt;" in forms["text/html"]
    assert "\n'=1+1\t" in forms["text/plain"]


def test_a_refused_clipboard_leaves_the_text_selected(page, site_url):
    page.add_init_script(
        "navigator.clipboard.write = () => Promise.reject(new DOMException('', 'NotAllowedError'))"
    )
    page.goto(site_url)
    page.click("#load-example")
    page.click("#copy-apa")
    expect(page.locator("#copy-by-hand textarea")).to_be_focused()
    page.keyboard.press("ControlOrMeta+C")
    assert page.evaluate("navigator.clipboard.readText()") == page.text_content("#apa")


def test_print_is_a_report_with_the_working_unfolded(tab):
    enter(tab, example("diaries"))
    expect(tab.locator("[data-section=working]")).to_have_attribute("aria-busy", "false")
    tab.emulate_media(media="print")
    printed = tab.inner_text("body")
    assert all(
        words in printed for words in ("Squared counts", "was assessed with", "Settings:", "Fleiss, J. L.")
    )
    assert not any(words in printed for words in ("Load example", "Copy", "Common questions"))


def test_print_cuts_no_column(tab):
    enter(tab, ratings(200, "AB", [f"a long category name {number}" for number in range(10)], seed="wide"))
    expect(tab.locator("[data-section=working]")).to_have_attribute("aria-busy", "false")
    tab.set_viewport_size({"width": 660, "height": 900})  # A4 within its margins
    tab.emulate_media(media="print")
    edges = tab.locator("table:visible").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().right)"
    )
    assert len(edges) > 2
    assert max(edges) <= 660


@pytest.mark.parametrize("service_workers", ["allow"])
def test_no_feature_sends_or_keeps_the_ratings(page, site_url, site_files):
    requests, violations = [], []
    page.context.on("request", lambda request: requests.append(request))
    page.on(
        "console",
        lambda message: "Content Security Policy" in message.text and violations.append(message.text),
    )
    page.goto(site_url)
    table = example("diaries").replace("emotion", SECRET)
    open_files(page, {f"{SECRET}.xlsx": workbook(Ratings=table)})
    enter(page, table)
    unfold_all(page)
    for ending in (".docx", ".kappa.json", "scale.png"):
        downloaded(page, page.locator(f"[data-name$='{ending}']"))
    for button in ("#copy-apa", "#copy-table-1"):
        copied(page, button)
    page.get_by_role("link", name="Polski").click()
    expect(page.locator("#apa")).to_contain_text("κF")
    enter(page, example("codebook").replace("sport", SECRET))
    page.click("#variable-0")
    settle(page)
    page.evaluate("navigator.serviceWorker.ready")

    fetched = [request for request in requests if not request.url.startswith("blob:")]
    published = {site_url + name.removesuffix("index.html") for name in site_files} | {
        site_url + name for name in site_files
    }
    assert fetched
    assert [each.url for each in fetched if each.url not in published or each.method != "GET"] == []
    assert violations == []
    assert page.url == site_url + "pl/"
    assert SECRET not in json.dumps(page.context.storage_state(indexed_db=True))
    kept = page.evaluate(
        """async () => {
            const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
            const requests = await Promise.all(stores.map((store) => store.keys()));
            return requests.flat().map((request) => request.url);
        }"""
    )
    assert kept
    assert set(kept) <= published
