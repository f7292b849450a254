"""After one visit the whole site works without its host, and a new deployment replaces it whole."""

import pytest
from playwright.sync_api import expect

import tools.site
from tests.browser.journey import open_files, settle, unfold_all, workbook
from tests.platform.visit import POSTS, POSTS_KAPPA, asset, compute_posts, wait_until_stored

UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker && !["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
    return worker?.state;
}"""


@pytest.fixture
def deployment(monkeypatch, site_files):
    """Builds the site with a mark in its main script, and file readers of its own."""
    bundled, runtime = tools.site.bundled, tools.site._runtime()

    def build(mark):
        def marked(entry, **constants):
            return bundled(entry, **constants) + (f";window.mark='{mark}'" * (entry == "js/main.js")).encode()

        # Bytes 4 to 7 of a gzip file are a time stamp, which changes its hash and nothing else.
        readers = runtime["files.bin"][:4] + mark.encode() * 4 + runtime["files.bin"][8:]
        monkeypatch.setattr(tools.site, "bundled", marked)
        monkeypatch.setattr(tools.site, "_runtime", lambda: runtime | {"files.bin": readers})
        return tools.site.build_site()

    return build


def visit(page, server):
    page.goto(server.url)
    wait_until_stored(page)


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
    page.click("footer a")
    expect(page.locator("body")).to_contain_text("MIT License")


def test_a_new_deployment_replaces_the_old_one(page, server, deployment):
    server.files = deployment("a")
    visit(page, server)
    for mark in "bc":
        server.files = deployment(mark)
        assert page.evaluate(UPDATE) == "activated"
    assert len(page.evaluate("caches.keys()")) == 2
    disconnect(page, server)
    page.goto(server.url)
    assert page.evaluate("mark") == "c"
    compute_posts(page)


def test_the_next_visit_gets_the_new_deployment(page, server, deployment):
    visit(page, server)
    server.files = deployment("b")
    page.reload()
    assert page.evaluate("mark") == "b"
    compute_posts(page)


def test_a_tab_that_stays_open_keeps_its_own_deployment(page, server, deployment):
    visit(page, server)
    server.files = deployment("b")
    assert page.evaluate(UPDATE) == "activated"
    disconnect(page, server)
    open_files(page, {"posts.xlsx": workbook(Posts=POSTS)})
    expect(page.locator("#apa")).to_contain_text(POSTS_KAPPA)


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
