import pytest

from tests.browser.journey import settle


@pytest.fixture(scope="session")
def _shared_tab(browser, site_url):
    errors = []
    with browser.new_context(
        permissions=["clipboard-read", "clipboard-write"], service_workers="block"
    ) as context:
        context.on("weberror", lambda event: errors.append(event.error))
        page = context.new_page()
        page.goto(site_url)
        yield page, errors


@pytest.fixture
def tab(_shared_tab):
    """An emptied page whose Python has started. Tests that set what outlasts a table take a fresh `page`."""
    page, errors = _shared_tab
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(media="screen", color_scheme="light")
    page.evaluate("document.querySelector('[data-tab][aria-expanded=true]')?.click()")
    page.click("#clear")
    settle(page, "ready")
    errors.clear()
    yield page
    assert not errors
