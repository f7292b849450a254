"""Each fault of the runtime gets a message and a way forward, and costs the user no input."""

import pytest
from playwright.sync_api import expect

from pycore.cli.hosting import write_site
from tests.browser.journey import enter, open_files, settle, unfold, workbook
from tests.platform.visit import POSTS, POSTS_KAPPA, asset, compute_posts


def recovers(page, words):
    expect(page.locator("#failure")).to_contain_text(words)
    expect(page.locator("#data")).to_have_value(POSTS)
    page.click("#retry")
    expect(page.locator("#apa")).to_contain_text(POSTS_KAPPA)
    expect(page.locator("#failure")).to_be_hidden()


def change_worker(server, addition):
    server.files[asset(server.files, "worker")] += addition.encode()


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        *((part, "missing") for part in ("wasm", "main")),
        *((part, "truncated") for part in ("first", "interpreter", "pyscript", "worker", "python")),
    ],
)
def test_a_damaged_runtime_file(browser, server, part, damage):
    path = asset(server.files, part)
    whole = server.files.pop(path)
    if damage == "truncated":
        server.files[path] = whole[: len(whole) // 2]
    with browser.new_page(service_workers="block") as page:  # uncaught errors are to be expected here
        page.goto(server.url)
        page.fill("#data", POSTS)
        expect(page.locator("#failure")).to_be_visible()
        server.files[path] = whole
        recovers(page, "could not start")


@pytest.mark.parametrize("gone", ["first", "main"])
def test_a_cached_page_whose_files_the_host_has_replaced(page, pages, deployment, gone):
    pages.files = deployment("a")
    del pages.files[asset(pages.files, gone)]  # so that the browser's cache has the page, but not this
    page.goto(pages.url)
    expect(page.locator("#failure")).to_be_visible()
    page.goto("about:blank")
    pages.files = deployment("b")
    page.goto(pages.url)
    page.fill("#data", POSTS)
    recovers(page, "could not start")
    assert page.evaluate("mark") == "b"


@pytest.mark.parametrize("end", [b"<body", b'id="output"'])
def test_a_page_that_is_cut(browser, pages, end):
    pages.cut = (end, "stalled")
    has_box = end != b"<body"
    with browser.new_page(service_workers="block") as page:
        page.clock.install()
        page.goto(pages.url, wait_until="commit")
        page.wait_for_selector("link[rel=manifest]", state="attached")
        if has_box:
            page.fill("#data", POSTS)
        pages.cut = None
        pages.closing.set()
        page.clock.run_for("00:06")
        expect(page.locator("#page-cut")).to_contain_text("has not arrived whole")
        page.click("#page-cut button")
        settle(page, "done" if has_box else "ready")


def test_a_truncated_file_reader(page, server):
    path = asset(server.files, "files")
    whole, server.files[path] = server.files[path], server.files[path][:-1000]
    page.goto(server.url)
    open_files(page, {"posts.xlsx": workbook(Posts=POSTS)}, "problem")
    expect(page.locator("#failure")).to_contain_text("download")
    server.files[path] = whole
    page.click("#retry")
    expect(page.locator("#apa")).to_contain_text(POSTS_KAPPA)


def test_a_worker_that_ends(page, site_url):
    page.goto(site_url)
    compute_posts(page)
    page.workers[0].evaluate("setTimeout(() => close())")
    recovers(page, "stopped unexpectedly")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("[__import__('numpy').empty(10**8) for _ in range(9)]", "out of memory"),
        ("__import__('os').abort()", "stopped unexpectedly"),
    ],
)
def test_a_calculation_that_kills_python(browser, server, fault, words):
    whole = dict(server.files)
    change_worker(server, f"\ndef answer(request, attachments): {fault}\n")
    with browser.new_page(service_workers="block") as page:
        page.route("**/worker.*", lambda route: route.continue_())  # which switches the cache off
        page.goto(server.url)
        enter(page, POSTS, "problem")
        server.files.update(whole)
        recovers(page, words)


def test_a_worker_that_never_answers(page, server):
    change_worker(server, "\ndef answer(request, attachments):\n    while True: pass\n")
    page.clock.install()
    page.goto(server.url)
    expect(page.locator("#loading")).to_be_hidden()
    enter(page, POSTS, "working")
    page.clock.run_for("01:05")
    expect(page.locator("#failure")).to_contain_text("stopped unexpectedly")


def test_a_module_that_is_needed_before_its_bundle_has_come(page, server):
    change_worker(server, "\nimport zipfile, python_calamine, pyscript\nassert pyscript.RUNNING_IN_WORKER\n")
    page.goto(server.url)
    compute_posts(page)
    assert asset(server.files, "files") in server.requested


def test_storage_and_service_workers_blocked_by_the_browser(playwright, browser_path, site_url, tmp_path):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(
        '{"profile":{"default_content_setting_values":{"cookies":2}}}'
    )
    with playwright.chromium.launch_persistent_context(tmp_path, executable_path=browser_path) as context:
        page = context.new_page()
        with page.expect_console_message(lambda message: "will not work offline" in message.text):
            page.goto(site_url)
            assert page.evaluate("() => { try { sessionStorage; } catch (error) { return error.name; } }")
            compute_posts(page)
        unfold(page, "measures")
        open_files(page, {"posts.xlsx": workbook(Posts=POSTS)})


def test_without_webassembly(page, site_url):
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(site_url)
    settle(page, "problem")
    expect(page.locator("#failure")).to_contain_text("needs WebAssembly")


def test_without_javascript(browser, site_url):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(site_url)
        assert "needs JavaScript" in page.locator("main").inner_text()


@pytest.mark.parametrize("start", ["index.html", "pl/index.html"])
def test_opened_from_a_file(browser, site_files, tmp_path, start):
    write_site(site_files, tmp_path)
    with browser.new_page() as page:
        page.goto((tmp_path / start).as_uri())
        expect(page.locator("#file-notice")).to_be_visible()
        expect(page.locator(".calculator")).to_have_css("display", "grid")
