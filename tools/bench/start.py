"""From navigation to the first result, against a stock PyScript page that only imports numpy."""

import json
from functools import partial

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from pycore.examples import example
from tools.bench.browsing import FINISHED, check_done, new_profile, wait_until_idle
from tools.bench.measuring import duration, medians, megabytes, print_table, runs_wanted
from tools.bench.network import MeteredServer
from tools.bench.stock import stock_site
from tools.site import build_site

_ENTER_DATA = f"""
    const box = document.getElementById("data");
    if (box) box.value = {json.dumps(example("diaries"))};
    box?.dispatchEvent(new Event("input", {{ bubbles: true }}));"""
_LOAD_EXAMPLE = """document.getElementById("load-example").click();"""


def main(argv: list[str]) -> None:
    runs = runs_wanted(argv, default=5)
    with (
        MeteredServer(build_site()) as ours,
        MeteredServer(stock_site()) as stock,
        sync_playwright() as playwright,
    ):
        servers = {"ours": ours, "stock": stock}
        visits = {name: partial(_two_visits, playwright, server) for name, server in servers.items()}
        fast = medians(runs, visits | {"example": partial(_first_visit, playwright, ours, _LOAD_EXAMPLE)})
        for server in servers.values():
            server.bits_per_second, server.round_trip = 10e6, 0.04
        trials = {
            name: partial(_first_visit, playwright, server, _ENTER_DATA) for name, server in servers.items()
        }
        trials["example"] = partial(_first_visit, playwright, ours, _LOAD_EXAMPLE)
        slow = medians(1, trials)  # the line sets these times, and they hardly vary

    def compared(figures: dict[str, dict[str, float]], name: str) -> list[str]:
        show = megabytes if name == "bytes" else duration
        mine, theirs = figures["ours"][name], figures["stock"][name]
        return [show(mine), show(theirs), f"{theirs / mine:.1f}x"]

    print_table(
        ["Measure", "This page", "Stock page", "Ratio"],
        ["First visit", *compared(fast, "first")],
        ["Later visit", *compared(fast, "later")],
        ["Downloaded before the first result", *compared(fast, "bytes")],
        ["First visit at 10 Mbit/s", *compared(slow, "first")],
        ["Load example's full result, before Python", duration(fast["example"]["first"]), "", ""],
        ["The same at 10 Mbit/s", duration(slow["example"]["first"]), "", ""],
    )


def _first_visit(playwright: Playwright, server: MeteredServer, action: str) -> dict[str, float]:
    with new_profile(playwright) as profile:
        return {"first": _visit(profile, server, action)[0]}


def _two_visits(playwright: Playwright, server: MeteredServer) -> dict[str, float]:
    with new_profile(playwright) as profile:
        first, size = _visit(profile, server, _ENTER_DATA, stay=True)
        later, _size = _visit(profile, server, _ENTER_DATA)
    return {"first": first, "bytes": size, "later": later}


def _visit(
    profile: BrowserContext, server: MeteredServer, action: str, *, stay: bool = False
) -> tuple[float, int]:
    """Seconds and bytes until the result, with `action` done the moment that the page can take it."""
    with profile.new_page() as page:
        begin = f"() => {{ finished = stopwatch.next('{FINISHED}'); {action} }}"
        page.add_init_script(f"addEventListener('DOMContentLoaded', {begin})")
        page.wait_for_timeout(500)
        server.bytes_sent = 0
        page.goto(server.url, wait_until="domcontentloaded")
        measured = page.evaluate("finished"), server.bytes_sent
        check_done(page)
        if stay and page.query_selector("#data"):
            wait_until_idle(page)
        elif stay:
            page.wait_for_timeout(4000)  # about as long, for the browser to store its compiled code
    return measured
