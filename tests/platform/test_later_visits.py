"""A later visit starts from a snapshot of Python, which holds no ratings and can be done without."""

import pytest
from playwright.sync_api import expect

from pycore.examples import example
from tests.browser.journey import enter, open_files, settle, unfold_all, workbook
from tests.platform.visit import POSTS, POSTS_KAPPA, compute_posts

SECRET = "a-label-that-must-not-be-kept"
SNAPSHOT = """async () => {
    for (let wait = 0; wait < 600; wait++) {
        const name = (await caches.keys()).find((key) => key.startsWith("fleiss-python"));
        const cache = name && (await caches.open(name));
        const [key] = cache ? await cache.keys() : [];
        if (key) return void (window.kept = { cache, key, response: await cache.match(key) });
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
    throw new Error("No snapshot was stored");
}"""


@pytest.fixture(scope="module")
def profile(browser, site_url):
    """After a first visit, on which a table was entered at once."""
    with browser.new_context() as context:
        with context.new_page() as page:
            page.goto(site_url)
            enter(page, f"A\tB\tC\n{SECRET}\t{SECRET}\tno\nno\tno\tno\n{SECRET}\tno\t{SECRET}\n")
            page.evaluate(SNAPSHOT)
        yield context


def starts_from_snapshot(page, url):
    asked, notes = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: notes.append(message.text))
    page.goto(url)
    settle(page, "ready")
    return not any("/first." in each for each in asked) and not any("afresh" in each for each in notes)


def test_the_snapshot_holds_no_ratings(profile, site_url):
    with profile.new_page() as page:
        page.goto(f"{site_url}methods.html")
        page.evaluate(SNAPSHOT)
        found = "words => kept.response.text().then((text) => words.map((word) => text.includes(word)))"
        assert page.evaluate(found, ["pycore.page.session", SECRET]) == [True, False]


def test_it_gives_the_same_results_and_can_load_the_rest(profile, page, site_url):
    def shown(tab):
        enter(tab, example("diaries", "pl"))
        return tab.inner_text("#result")

    page.goto(f"{site_url}pl/")
    with profile.new_page() as later:
        assert starts_from_snapshot(later, f"{site_url}pl/")
        assert shown(later) == shown(page)
        open_files(later, {"posts.xlsx": workbook(Posts=POSTS)})
        expect(later.locator("#apa")).to_contain_text(POSTS_KAPPA)
        unfold_all(later)


def test_a_damaged_snapshot_is_passed_over(profile, site_url):
    with profile.new_page() as page:
        page.goto(f"{site_url}methods.html")
        page.evaluate(SNAPSHOT)
        page.evaluate(
            """async () => {
                const { cache, key, response } = kept;
                await cache.put(key, new Response((await response.blob()).slice(0, -1), response));
            }"""
        )
        assert not starts_from_snapshot(page, site_url)
        compute_posts(page)
        page.evaluate(SNAPSHOT)
    with profile.new_page() as page:
        assert starts_from_snapshot(page, site_url)
