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
    assets = [asset(site_files, stem) for stem in ("main", "style", "fallback", "icon")]
    for page in ("index.html", "it/index.html", "pl/index.html"):
        assert gzipped_size(site_files, [page, *assets]) < 100_000


def test_a_first_result_needs_only_the_first_bundle(page, server):
    for later in ("rest", "files"):
        del server.files[asset(server.files, later)]
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(server.url)
    compute_posts(page)
    assert gzipped_size(server.files, server.files.keys() & server.requested) < 7_500_000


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
        "charset_normalizer",
    ):
        assert words in text


def test_the_citation_has_the_present_version():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
