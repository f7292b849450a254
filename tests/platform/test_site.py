"""What the built site holds, and what it lets a page do."""

import gzip
import re

from playwright.sync_api import expect

from pycore import __version__
from tests.platform.visit import POSTS, asset, compute_posts
from tools.paths import ROOT
from tools.server import BackgroundServer


def gzipped_size(files, paths):
    return sum(len(gzip.compress(files[path], compresslevel=6)) for path in paths)


def test_the_page_is_small_before_python(site_files):
    assets = [asset(site_files, stem) for stem in ("main", "python", "style", "icon")]
    for page in ("index.html", "it/index.html", "pl/index.html"):
        assert gzipped_size(site_files, [page, *assets]) < 100_000


def test_a_first_result_needs_only_the_first_bundle(page, server):
    for later in ("rest", "files"):
        del server.files[asset(server.files, later)]
    page.goto(server.url)
    compute_posts(page)
    assert gzipped_size(server.files, server.files.keys() & server.requested) < 6_000_000


def test_pyscript_runs_python_in_a_worker(page, site_url):
    page.goto(site_url)
    compute_posts(page)
    assert page.evaluate("document.querySelector('script[type=py][worker]').xworker instanceof Worker")
    assert page.evaluate("indexedDB.databases()") == []


def test_the_policy_binds_the_page_and_the_worker(page, site_url):
    page.goto(site_url)
    compute_posts(page)
    send = """([url, body]) => {
        const request = new XMLHttpRequest();
        request.open("POST", url);
        request.send(body);
        return new Promise((resolve) => addEventListener("securitypolicyviolation", resolve))
            .then((violation) => violation.effectiveDirective);
    }"""
    # After a pause, because code that a debugger is evaluating is exempt.
    run_text = (
        "() => new Promise((resolve) => setTimeout(resolve)).then(() => eval('1')).catch((e) => e.name)"
    )
    with BackgroundServer({}) as other_origin:
        for place in (page, page.workers[0]):
            assert place.evaluate(send, [other_origin.url, POSTS]) == "connect-src"
            assert place.evaluate(run_text) == "EvalError"


def test_a_host_that_mislabels_webassembly_will_do(page, site_url):
    def mislabel(route):
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    page.route("**/*.wasm", mislabel)
    page.goto(site_url)
    compute_posts(page)


def test_the_progress_bar_fills(page, server):
    page.route("**/first.*", lambda _route: None)  # never answered
    page.goto(server.url)
    expect(page.locator("#start-progress")).to_have_attribute("value", re.compile(r"^0\.[5-8]"))


def test_the_methods_page_holds_the_manual_and_how_to_cite_it(page, site_url):
    refused = []
    page.on("console", lambda message: refused.append(message.text))
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{site_url}methods.html")
    expect(page.locator(".citation")).to_contain_text(f"(Version {__version__})")
    shown = page.locator("h2, h3").all_inner_texts()
    for name in ("methods", "intervals"):
        manual = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8").replace("`", "")
        assert set(re.findall(r"^##? (.*)", manual, re.MULTILINE)) <= set(shown)
    links = page.eval_on_selector_all("a", "all => all.map((link) => link.getAttribute('href'))")
    places = page.eval_on_selector_all("[id]", "all => all.map(({ id }) => `#${id}`)")
    assert {link for link in links if "://" not in link} <= {"./", *places}
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert refused == []


def test_the_licences_cover_what_is_redistributed(site_files):
    text = site_files["licences.txt"].decode()
    for words in (
        "To cite it",
        "Mozilla Public License Version 2.0",
        "github.com/pyodide/pyodide",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "@pyscript/core",
        "Apache License",
        "NumPy Developers",
        "numpy/random/src/pcg64/LICENSE.md",
        "python_calamine",
        "chardet",
    ):
        assert words in text


def test_the_citation_has_the_present_version():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
