"""The main journey in Firefox and WebKit. It runs when OTHER_BROWSERS=1 is set."""

import os
import shutil

import pytest

from tests.browser.journey import workbook
from tests.platform import drivers
from tests.platform.visit import POSTS, POSTS_KAPPA

pytestmark = pytest.mark.skipif(not os.environ.get("OTHER_BROWSERS"), reason="set OTHER_BROWSERS=1 to run")

BROWSERS = {
    "firefox": (drivers.firefox, ["firefox-esr", "firefox"]),
    "webkit": (drivers.webkit, ["WebKitWebDriver"]),
}
OPEN_FILE = """
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(arguments[0])], "posts.xlsx"));
    const input = document.getElementById("file");
    input.files = transfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
"""
# Notes the first bytes of each download, and keeps it from opening a dialogue.
CATCH_DOWNLOADS = """
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
        blob.slice(0, 4).text().then((start) => (document.body.dataset.saved = start));
        return createObjectURL(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
"""


@pytest.fixture(params=BROWSERS)
def driver(request, tmp_path):
    start, names = BROWSERS[request.param]
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"{names[0]} is not installed"
    with start(program, tmp_path) as driver:
        yield driver


def shows(driver, words):
    driver.wait_for(f"document.querySelector('[data-state=done] #apa')?.textContent.includes('{words}')")


def open_workbook(driver):
    driver.click("#clear")
    driver.run(OPEN_FILE, list(workbook(Posts=POSTS)))
    shows(driver, POSTS_KAPPA)


def test_from_typing_to_the_clipboard_and_downloads(driver, site_url):
    driver.go(site_url)
    driver.type("#data", POSTS.replace("\t", ","))
    shows(driver, f"{POSTS_KAPPA}, 95% CI [.2")
    driver.click("#copy-apa")
    driver.wait_for("document.querySelector('#copy-apa[data-confirmation]')")
    open_workbook(driver)
    driver.run(CATCH_DOWNLOADS)
    driver.click("[data-tab=writeup]")
    for ending, signature in ((".docx", "PK"), (".png", "PNG")):
        button = f'[data-section=writeup] [data-download][data-name$="{ending}"]'
        driver.wait_for(f"document.querySelector('{button}')")
        driver.click(button)
        driver.wait_for(f"document.body.dataset.saved?.includes('{signature}')")
    driver.click("nav a[lang=it]")
    shows(driver, "= ,54")


def test_offline(driver, server):
    driver.go(server.url)
    driver.wait_for("!document.getElementById('offline-ready').hidden")
    driver.run(
        """setInterval(async () => {
            const cache = await caches.open(`fleiss-python ${location.href}`);
            document.body.dataset.snapshots = (await cache.keys()).length;
        }, 200)"""
    )
    driver.wait_for("document.body.dataset.snapshots === '1'")
    server.files = {}
    driver.go(server.url)
    open_workbook(driver)
    assert driver.run("return performance.getEntries().every(({ name }) => !name.includes('/first.'))")
