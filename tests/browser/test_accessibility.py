from pathlib import Path

import pytest
from playwright.sync_api import expect

from pycore.examples import example
from tests.browser.journey import enter, settle, unfold_all
from tests.report.tables import ONE_CATEGORY

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def faults(page):
    found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", WCAG_22_AA)
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    listed = [(each["id"], each["nodes"][0]["html"][:200]) for each in found["violations"]]
    return listed + ["the page scrolls sideways"] * too_wide


@pytest.mark.parametrize(("width", "scheme", "folder"), [(1440, "light", ""), (375, "dark", "pl/")])
def test_no_state_violates_wcag(page, site_url, width, scheme, folder):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(site_url + folder)
    page.evaluate(AXE.read_text("utf-8"))
    assert faults(page) == []
    tables = [
        (example("posts").replace("7\t2\t2\t0", "7\t2\t2\t1"), "problem"),
        (ONE_CATEGORY, "done"),
        (example("codebook"), "done"),
        (example("diaries").replace("\n2\tthought", "\n2\t"), "done"),
    ]
    for table, state in tables:
        enter(page, table, state)
        unfold_all(page)
        expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
        assert faults(page) == []


def test_the_keyboard_alone_reaches_the_copied_line(page, site_url):
    def press(key):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.id") == key:
                return page.keyboard.press("Enter")
        return pytest.fail(f"Tab never reaches #{key}")

    page.goto(site_url)
    press("load-example")
    settle(page)
    press("copy-apa")
    expect(page.locator("#spoken")).to_have_text("Copied")
    assert "κ = .54" in page.evaluate("navigator.clipboard.readText()")
