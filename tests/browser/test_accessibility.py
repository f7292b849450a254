from pathlib import Path

import pytest
from playwright.sync_api import expect

from pycore.examples import example
from tests.browser.journey import enter, ratings, sections, settle, unfold, view

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
CLUTTERED = "A title\n" + ratings(6, ["A", "B", "C", "Comment"], seed="axe").replace("\tcat", "\t", 1)


def faults(page, region="html"):
    expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
    found = page.evaluate(
        "([region, tags]) => axe.run(region, {runOnly: tags, resultTypes: ['violations']})",
        [region, WCAG_22_AA],
    )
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
        (ratings(8, ["Ann", "Bob", "Cy", "Master"], seed="asked"), "problem"),
        ("\n".join(example("codebook").splitlines()[:9]), "done"),
        (ratings(8, ["Ann", "Bob", "Gold standard"], seed="design"), "done"),
    ]
    for table, state in tables:
        enter(page, table, state)
        assert faults(page, ".calculator") == []
    # The sections are made of the same few parts, so each look takes half of them.
    for name in sections(page)[scheme == "dark" :: 2]:
        unfold(page, name)
        assert faults(page, "#details") == []
    enter(page, CLUTTERED)
    for name in ("table", "counts", "labels", "raters", "adjust"):
        view(page, name)
        assert faults(page, "#preview") == []
    page.click("#to-plan")
    expect(page.locator("#protocol")).to_be_visible()
    assert faults(page) == []


def test_the_keyboard_alone_reaches_the_copied_line(tab):
    def press(key):
        for _ in range(12):
            tab.keyboard.press("Tab")
            if tab.evaluate("document.activeElement.id") == key:
                return tab.keyboard.press("Enter")
        return pytest.fail(f"Tab never reaches #{key}")

    press("load-example")
    settle(tab)
    press("copy-apa")
    expect(tab.locator("#spoken")).to_have_text("Copied")
    assert "κ = .54" in tab.evaluate("navigator.clipboard.readText()")
