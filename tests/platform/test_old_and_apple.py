"""Old browsers are told so, and Apple's are spared the WebAssembly that crashes iOS 18."""

import pytest
from playwright.sync_api import expect

from tests.platform.visit import asset, compute_posts
from tools.browsers import LEAST_BROWSERS

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
AGENTS = {
    "iPhone": f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) {WEBKIT} CriOS/133.0 Safari/604.1",
    # An iPad says that it is a Mac, and a worker cannot ask for its touch screen.
    "iPad": f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Version/18.3 Safari/605.1.15",
    "Chromium": None,
}
# Runs before the interpreter. It counts the small modules with `ref.test`, an instruction of wasm-gc.
WATCH = b"""
globalThis.compiledWithGc = 0;
const note = (bytes) => {
    const text = String.fromCharCode(...new Uint8Array(bytes.slice(0, 2000)));
    if (bytes.byteLength < 2000 && /\\xfb[\\x14\\x15]/.test(text)) compiledWithGc++;
    return bytes;
};
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => compile(note(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(note(bytes)) });
"""


@pytest.mark.parametrize(("device", "helpers"), [("iPhone", 0), ("iPad", 0), ("Chromium", 2)])
def test_wasm_gc_is_used_only_where_it_is_safe(browser, server, device, helpers):
    path = asset(server.files, "interpreter")
    server.files[path] = b"{%b}%b" % (WATCH, server.files[path])
    with browser.new_page(user_agent=AGENTS[device], service_workers="block") as page:
        page.goto(server.url)
        compute_posts(page)
        assert page.workers[0].evaluate("compiledWithGc") == helpers


def test_an_old_browser_is_told_what_it_takes(page, site_url):
    page.add_init_script("delete String.prototype.isWellFormed; delete globalThis.WebAssembly")
    page.goto(site_url)
    expect(page.locator("#old-browser")).to_be_visible()
    expect(page.locator("#old-browser")).to_contain_text(LEAST_BROWSERS)
    expect(page.locator("#failure")).to_be_hidden()
    expect(page.locator("#loading")).to_be_hidden()
