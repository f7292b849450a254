"""After one visit the whole site works without its host, and a new deployment replaces it whole."""

import pytest
from playwright.sync_api import expect

from tests.browser.journey import open_files, settle, unfold_all, workbook
from tests.platform.visit import POSTS, POSTS_KAPPA, asset, compute_posts

UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker && !["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
    return worker?.state;
}"""
ONE_WORKER = """{
    let made = 0;
    Worker = new Proxy(Worker, { construct: (kind, given) => (made++ ? {} : new kind(...given)) });
}"""


@pytest.fixture
def service_workers():
    return "allow"


@pytest.fixture
def page(page):
    """A second worker would make a snapshot, which takes seconds and has tests of its own."""
    page.context.add_init_script(ONE_WORKER)
    return page


@pytest.fixture
def server(pages):
    return pages


def visit(page, server):
    page.goto(server.url)
    expect(page.locator("#offline-ready")).to_be_visible()


def disconnect(page, server):
    server.files = {}
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)


def test_every_part_works_offline_after_one_visit(page, server):
    visit(page, server)
    disconnect(page, server)
    page.goto(f"{server.url}?from=bookmark#guide")
    open_files(page, {"posts.xlsx": workbook(Posts=POSTS)})
    expect(page.locator("#apa")).to_contain_text(POSTS_KAPPA)
    unfold_all(page)
    page.click("nav a[lang=it]")
    expect(page.locator("#apa")).to_contain_text("= ,54")
    page.click("footer a[href$='methods.html']")
    expect(page.locator("h1")).to_have_text("Methods")
    page.go_back()
    page.click("footer a[href$='licences.txt']")
    expect(page.locator("body")).to_contain_text("MIT License")


def test_a_new_deployment_replaces_the_old_one(page, server, deployment):
    server.files = deployment("a")
    visit(page, server)
    for mark in "bc":
        server.files = deployment(mark)
        assert page.evaluate(UPDATE) == "activated"
    assert sum(key.startswith("fleiss ") for key in page.evaluate("caches.keys()")) == 2
    disconnect(page, server)
    page.goto(server.url)
    assert page.evaluate("mark") == "c"
    compute_posts(page)


def test_an_open_tab_keeps_its_deployment_and_a_new_one_gets_the_next_at_once(page, server, deployment):
    visit(page, server)
    server.files = deployment("b")
    with page.context.new_page() as later:
        later.goto(server.url)
        assert later.evaluate("mark") == "b"
        compute_posts(later)
        expect(later.locator("#offline-ready")).to_be_visible()
    disconnect(page, server)
    open_files(page, {"posts.xlsx": workbook(Posts=POSTS)})
    expect(page.locator("#apa")).to_contain_text(POSTS_KAPPA)


def test_a_page_that_is_cut_gives_way_to_the_stored_one(page, server):
    visit(page, server)
    for how in ("closed", "stalled"):
        server.cut = (b'id="output"', how)
        page.goto(server.url)
        settle(page, "ready")


def test_there_is_no_sign_unless_everything_is_stored(page, server):
    del server.files["licences.txt"]
    with page.expect_console_message(lambda message: "will not work offline" in message.text):
        page.goto(server.url)
    expect(page.locator("#offline-ready")).to_be_hidden()


@pytest.mark.parametrize("fault", ["truncated asset", "old page"])
def test_a_half_uploaded_deployment_is_not_stored(page, server, deployment, fault):
    old = server.files = deployment("a")
    visit(page, server)
    new = server.files = deployment("b")
    if fault == "old page":
        new["it/index.html"] = old["it/index.html"]
    else:
        new[asset(new, "files")] = new[asset(new, "files")][:-1]
    assert page.evaluate(UPDATE) == "redundant"
    disconnect(page, server)
    page.goto(server.url)
    assert page.evaluate("mark") == "a"
    settle(page, "ready")


def test_the_page_can_be_installed(playwright, browser_path, site_url, tmp_path):
    # Not in the usual private context, where nothing can be installed.
    with playwright.chromium.launch_persistent_context(tmp_path, executable_path=browser_path) as context:
        page = context.new_page()
        for folder in ("", "pl/"):
            page.goto(site_url + folder)
            report = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
            assert report == {"installabilityErrors": []}
