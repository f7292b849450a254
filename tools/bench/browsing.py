"""Driving and timing the page in Chromium."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from tools import chromium
from tools.server import BackgroundServer
from tools.site import build_site

# A message in place of a result also stops the watch, and then the benchmark.
FINISHED = "body:is([data-state=done], [data-state=problem])"
ESTIMATE = "#headline strong"
_LETTERS_PER_MESSAGE = 5_000_000  # the browser hangs up on a very large one


@contextmanager
def new_profile(playwright: Playwright) -> Iterator[BrowserContext]:
    """On disk, as people's are: a private window caches less."""
    with (
        tempfile.TemporaryDirectory() as folder,
        playwright.chromium.launch_persistent_context(
            folder, executable_path=chromium.executable(playwright), permissions=["clipboard-write"]
        ) as profile,
    ):
        profile.set_default_timeout(300_000)
        profile.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        profile.pages[0].wait_for_timeout(1500)  # the browser's own start is not the page's
        yield profile


@contextmanager
def calculators() -> Iterator[Callable[[], Page]]:
    """Gives a function that opens the page in a new tab, and waits until Python is idle there."""
    with (
        BackgroundServer(build_site()) as server,
        sync_playwright() as playwright,
        new_profile(playwright) as profile,
    ):

        def open_page() -> Page:
            page = profile.new_page()
            page.goto(server.url)
            page.wait_for_selector("body[data-state=ready]")
            wait_until_idle(page)
            return page

        yield open_page


def wait_until_idle(page: Page) -> None:
    """Until the site and its snapshot of Python are stored, which the page does in its first pause."""
    page.evaluate("stopwatch.stored()")
    page.wait_for_timeout(600)


def python_memory(page: Page) -> float:
    """WebAssembly memory never shrinks, so its size is the most that Python has needed."""
    return float(page.workers[0].evaluate("pythonMemory()"))


def lap(page: Page, event: str, act: Callable[[], object], *selectors: str) -> list[float]:
    """Seconds from the `event` that `act` causes until each selector is matched and painted."""
    page.evaluate("([event, selectors]) => stopwatch.arm(event, selectors)", [event, selectors])
    act()
    times: list[float] = page.evaluate("stopwatch.lap")
    check_done(page)
    return times


def check_done(page: Page) -> None:
    if page.get_attribute("body", "data-state") != "done":
        raise RuntimeError(f"The page gave no result: {page.inner_text('main')[:1000]}")


def paste(page: Page, text: str) -> dict[str, float]:
    """Through the real clipboard and the keyboard, in place of whatever the box holds."""
    for start in range(0, len(text), _LETTERS_PER_MESSAGE):
        page.evaluate("piece => { (window.pieces ??= []).push(piece) }", text[start:][:_LETTERS_PER_MESSAGE])
    page.evaluate("navigator.clipboard.writeText(pieces.splice(0).join(''))")
    page.focus("#data")
    page.keyboard.press("ControlOrMeta+A")
    estimate, interval = lap(
        page, "keydown", lambda: page.keyboard.press("ControlOrMeta+V"), f"{ESTIMATE}, {FINISHED}", FINISHED
    )
    return {"estimate": estimate, "interval": interval, "freeze": page.evaluate("stopwatch.longestFreeze")}
