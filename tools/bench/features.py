"""Everything beyond the first result, on a small and a large table: in the page, and natively."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from playwright.sync_api import Page

from pycore import analyze
from pycore.common.errors import InputError
from pycore.stats import MEASURES
from tools.bench import tables
from tools.bench.browsing import FINISHED, calculators, lap
from tools.bench.measuring import duration, medians, print_table, runs_wanted, timed

_SIZES = {"150 × 4, 5 categories": (150, 4, 5), "40,000 × 12, 7 categories": (40_000, 12, 7)}


def main(argv: list[str]) -> None:
    runs = runs_wanted(argv, default=3)
    texts = {name: tables.wide(*size, label="{}") for name, size in _SIZES.items()}
    with calculators() as open_page:
        trials = {name: partial(_in_page, open_page, tables.workbook(text)) for name, text in texts.items()}
        _print("In the page", medians(runs, trials))
    _print(
        "Natively, with its interval",
        medians(runs, {name: partial(_measures, texts[name]) for name in texts}),
    )


def _print(title: str, figures: dict[str, dict[str, float]]) -> None:
    small, large = figures.values()
    print_table(
        [title, *figures],
        *([step, duration(small[step]), duration(large[step])] for step in small if step in large),
    )


def _in_page(open_page: Callable[[], Page], workbook: bytes) -> dict[str, float]:
    with open_page() as page:
        choose = partial(
            page.set_input_files, "#file", {"name": "ratings.xlsx", "mimeType": "", "buffer": workbook}
        )
        times = {"Open a workbook": lap(page, "change", choose, FINISHED)[0]}
        tabs = page.locator("[data-tab]:visible").evaluate_all("all => all.map(one => one.dataset.tab)")
        # The measures come first, so that they find nothing computed.
        for name in sorted(tabs, key=lambda name: name != "measures"):
            unfold = partial(page.click, f"[data-tab={name}]")
            filled = f"[data-section={name}][aria-busy=false]"
            times[f"Unfold {name}"] = lap(page, "click", unfold, filled)[0]
            times = _downloads(page, done=times)
        return times


def _downloads(page: Page, done: dict[str, float]) -> dict[str, float]:
    """The times so far, and those of the downloads that have come into view."""
    buttons = page.locator("[data-download]:visible")
    times = dict(done)
    for name in buttons.evaluate_all("all => all.map(one => one.dataset.name)"):
        # A PNG is drawn from the SVG, after the button has stopped being busy.
        if not name.endswith(".png") and f"Download {name}" not in times:
            button = f'[data-download][data-name="{name}"]'
            click = page.locator(f"{button}:visible").first.click
            times[f"Download {name}"] = lap(page, "click", click, f"body:not(:has({button}[aria-busy]))")[0]
    return times


def _measures(text: str) -> dict[str, float]:
    """Each on a fresh result, so that none finds its work done by another."""
    times = {}
    for key in MEASURES:
        with suppress(InputError):  # it is for two raters, or for sets
            times[f"`{key}`"] = timed(analyze(text, level="ratio").measure, key)
    return times
