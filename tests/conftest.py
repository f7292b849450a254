"""Fixtures for tests of the built site. They import late, since this file also runs on wasm."""

import pytest


@pytest.fixture(scope="session")
def site_files():
    """The contents of each file of the site, built from the sources as they are now."""
    from tools.site import build_site

    return build_site()


@pytest.fixture(scope="session")
def site_url(site_files):
    """The site's address, under a sub-path of a server on this computer."""
    from tools.server import BackgroundServer

    with BackgroundServer(site_files) as server:
        yield server.url


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser_path(playwright):
    from tools import chromium

    return chromium.executable(playwright)


@pytest.fixture(scope="session")
def browser(playwright, browser_path):
    # Most tests end before optimising WebAssembly has paid off, so only the hottest code is optimised.
    flags = ["--js-flags=--wasm-tiering-budget=500000000"]
    with playwright.chromium.launch(executable_path=browser_path, args=flags) as browser:
        yield browser


@pytest.fixture
def service_workers():
    """Storing the site takes seconds, so only a module that overrides this with "allow" does it."""
    return "block"


@pytest.fixture
def page(browser, service_workers):
    """A page in a fresh profile that may use the clipboard. An uncaught error in it fails the test."""
    errors = []
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(permissions=permissions, service_workers=service_workers) as context:
        context.on("weberror", lambda event: errors.append(event.error))
        yield context.new_page()
    assert not errors
