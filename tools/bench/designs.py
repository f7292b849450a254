"""A reader study of 500 subjects, 8 raters, 2 occasions and a reference: in the page, and natively."""

from collections.abc import Callable
from functools import partial

import numpy as np
from playwright.sync_api import Page

from pycore import analyze
from tools.bench.browsing import calculators, lap, paste
from tools.bench.measuring import duration, medians, print_table, runs_wanted, timed

_SUBJECTS, _RATERS, _OCCASIONS = 500, 8, 2
_LABELS = ("normal", "benign", "malignant")


def main(argv: list[str]) -> None:
    runs, text = runs_wanted(argv, default=3), reader_study()
    with calculators() as open_page:
        figures = medians(
            runs, {"page": partial(_in_page, open_page, text), "native": partial(_natively, text)}
        )
    print_table(
        [f"{_SUBJECTS} subjects × {_RATERS} raters × {_OCCASIONS} occasions, with a reference", "Time"],
        *([step, duration(seconds)] for steps in figures.values() for step, seconds in steps.items()),
    )


def reader_study() -> str:
    """One rating a row, from readers who see the truth four times in five and otherwise guess."""
    generator, shape = np.random.default_rng(1971), (_SUBJECTS, _RATERS, _OCCASIONS)
    truth = generator.integers(len(_LABELS), size=_SUBJECTS)
    said = np.where(
        generator.random(shape) < 0.8, truth[:, None, None], generator.integers(len(_LABELS), size=shape)
    )
    rows = (
        f"c{case}\tR{reader}\t{session + 1}\t{_LABELS[label]}\t{_LABELS[truth[case]]}"
        for (case, reader, session), label in np.ndenumerate(said)
    )
    return "\n".join(["Case\tReader\tSession\tRating\tGold standard", *rows])


def _in_page(open_page: Callable[[], Page], text: str) -> dict[str, float]:
    with open_page() as page:
        pasted = paste(page, text)["interval"]
        unfold = partial(page.click, "[data-tab=design]")
        unfolded = lap(page, "click", unfold, "[data-section=design][aria-busy=false]")[0]
        return {
            "In the page: from the paste to the result": pasted,
            "Then every table and figure of the design": unfolded,
        }


def _natively(text: str) -> dict[str, float]:
    return {
        f"Natively: the {name}": timed(lambda kind: analyze(text).export(kind), kind)
        for name, kind in (("Word report", "docx"), ("JSON file", "json"))
    }
