"""Time and memory in the page as tables grow tenfold, up to the limit of five million ratings."""

from collections.abc import Callable
from functools import partial

from playwright.sync_api import Page

from tools.bench import tables
from tools.bench.browsing import calculators, paste, python_memory
from tools.bench.measuring import duration, medians, megabytes, print_table, runs_wanted

# Each makes a table of so many ratings.
_SHAPES: dict[str, Callable[[int], str]] = {
    "10 raters, 5 categories": lambda ratings: tables.wide(ratings // 10, 10, 5),
    "1,000 raters, 1,000 categories": lambda ratings: tables.wide(ratings // 1000, 1000, 1000),
    "Long, 1,000 raters": lambda ratings: tables.long(ratings, 1000, 5),
}
_SIZES = (500_000, 5_000_000)


def main(argv: list[str]) -> None:
    runs = runs_wanted(argv, default=1)
    rows = []
    with calculators() as open_page:
        for name, make in _SHAPES.items():
            trials = {str(size): partial(_paste, open_page, make(size)) for size in _SIZES}
            small, large = medians(runs, trials).values()
            cells = [
                f"{show(small[figure])} → {show(large[figure])} ({large[figure] / small[figure]:.1f}x)"
                for figure, show in (("interval", duration), ("memory", megabytes))
            ]
            rows.append([name, *cells])
    print_table(["500,000 → 5,000,000 ratings", "Time", "Python's memory"], *rows)


def _paste(open_page: Callable[[], Page], text: str) -> dict[str, float]:
    with open_page() as page:
        return paste(page, text) | {"memory": python_memory(page)}
