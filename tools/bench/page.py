"""Edits and large pastes, in a page whose Python has started."""

from collections.abc import Callable
from functools import partial
from statistics import median

from playwright.sync_api import Page

from tools.bench import tables
from tools.bench.browsing import FINISHED, calculators, lap, paste
from tools.bench.measuring import duration, medians, print_table, runs_wanted, timed
from tools.bench.peer import bootstrapped_kappa

_COMPARED = "90,000 × 9, 6 categories"


def main(argv: list[str]) -> None:
    runs = runs_wanted(argv, default=3)
    pastes = {
        _COMPARED: tables.survey(90_000, 9, tables.DIAGNOSES),
        "100,000 × 30, 20 categories": tables.wide(100_000, 30, 20),
        "500,000 long rows, 1,000 raters": tables.long(500_000, 1000, 5),
        "Codebook, 50 variables × 500 × 4": tables.codebook(50, 500, 4),
    }
    with calculators() as open_page:
        trials = {name: partial(_paste, open_page, text) for name, text in pastes.items()}
        figures = medians(runs, {**trials, "edit": partial(_edit, open_page)})
    peer = median(timed(bootstrapped_kappa, pastes[_COMPARED]) for _ in range(runs_wanted(argv, default=1)))

    def row(name: str) -> list[str]:
        freeze = figures[name]["freeze"]
        times = [duration(figures[name][moment]) for moment in ("estimate", "interval")]
        return [name, *times, duration(freeze) if freeze else "under 50 ms"]

    print_table(["Paste", "Estimate", "With interval", "Longest freeze"], *map(row, pastes))
    ratio = peer / figures[_COMPARED]["interval"]
    print(f"statsmodels with scipy's bootstrap takes {duration(peer)} on the first: {ratio:.1f}x as long.")
    print(f"An edit to a table of 200 × 5 takes {duration(figures['edit']['interval'])}.")


def _paste(open_page: Callable[[], Page], text: str) -> dict[str, float]:
    with open_page() as page:
        return paste(page, text)


def _edit(open_page: Callable[[], Page]) -> dict[str, float]:
    """Types over the table's last character, again and again."""
    with open_page() as page:
        paste(page, tables.wide(200, 5, 4))
        times = []
        for key in "1234" * 3:
            page.wait_for_timeout(300)
            page.keyboard.press("Shift+ArrowLeft")
            times += lap(page, "input", partial(page.keyboard.press, key), FINISHED)
        return {"interval": median(times)}
