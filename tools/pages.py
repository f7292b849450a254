"""Each language's page, with everything that does not depend on the user's data already rendered."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pycore import __version__, analyze
from pycore.common.messages import LANGUAGE_NAMES, Language, Message, _
from pycore.examples import NAMES, example
from pycore.page.controls import names
from pycore.page.exercise import paste, unfolded
from pycore.page.session import Session
from pycore.reading import LIMITS
from pycore.render.html import html, inline
from pycore.render.markup import Markup
from pycore.report import formulas, numbers
from pycore.report.benchmarks import SCALES
from pycore.report.document import Formula, Fraction, Table
from pycore.report.references import reference_list
from pycore.report.text import Text, italic, span, subscript
from tools.browsers import LEAST_BROWSERS

_WEB = Path(__file__).parent.parent / "web"

_HINTS = {
    "counts": _("Subjects in rows, categories in columns; cells count the raters."),
    "ratings": _("Subjects in rows, raters in columns; cells hold the category chosen."),
    "long": _("Each row names a subject, a rater and the category chosen."),
}
_SECTIONS = {
    "writeup": _("Write-up and downloads"),
    "design": _("Study design"),
    "measures": _("Other measures"),
    "raters": _("Raters"),
    "disagreements": _("Disagreements"),
    "working": _("The working"),
}
# What the page's script shows by itself. It fills the slots, so they are passed through as they are.
_SCRIPT_WORDS = {
    "copied": _("Copied"),
    "computing": _("Computing"),
    "window": _(
        "This table is large, so the box shows only lines {first} to {last} of {total}. All are used.",
        first="{first}",
        last="{last}",
        total="{total}",
    ),
    "files": _("Reading from {names}. Type or paste in the box to use something else.", names="{names}"),
    "unreadable": _(
        "That file could not be opened. If it is a folder, or open in another program, choose a saved copy."
    ),
    "start": _(
        "Python could not start, perhaps because a download was cut short. Your table is still here. "
        "Check the connection and retry."
    ),
    "died": _("The calculation stopped unexpectedly. Your table is still here."),
    "memory": _(
        "The browser ran out of memory. Your table is still here. Close other tabs and retry, or leave "
        "out columns that you do not need."
    ),
    "error": _(
        "The calculator met a fault of its own. Your table is still here. Retry, or paste only the "
        "subject and rating columns."
    ),
    "unsupported": _(
        "The calculator needs WebAssembly, which is switched off in this browser. Allow it for this "
        "page, or use another browser."
    ),
}
_GUIDE_WORKS = (
    "cohen1960",
    "fleiss1971",
    "fleiss1979",
    "krippendorff2004",
    "landis1977",
    "light1971",
    "rubin1981",
    "sim2005",
)


def app_name(language: Language) -> str:
    return _("Fleiss' kappa calculator").say(language)


def render_page(language: Language, *, root: str, head: str) -> str:
    templates = Environment(
        loader=FileSystemLoader(_WEB),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "_": lambda template, **values: inline(Message(template, values), language),
        "say": lambda text: inline(text, language),
        "formula": lambda formula: html([formula], language),
        "address": lambda code: root if code == "en" else f"{root}{code}/",
    }
    empty = paste(Session(), "", language)
    data = {
        "empty": empty,
        "words": {key: message.say(language) for key, message in _SCRIPT_WORDS.items()},
        "mostBytes": LIMITS.bytes,
        "root": root,
    }
    return templates.get_template("page.html").render(
        language=language,
        languages=LANGUAGE_NAMES,
        name=app_name(language),
        root=root,
        head=Markup(head),
        version=__version__,
        formats=names("format"),
        hints=_HINTS,
        sections=_SECTIONS,
        least_browsers=LEAST_BROWSERS,
        empty=Markup(empty["result"]),
        data=_embedded(data),
        examples=_embedded({name: _example(name, language) for name in NAMES}),
        **_guide(language),
    )


@cache
def _example(name: str, language: Language) -> dict[str, object]:
    """Only the first comes with its details, which weigh more than all the rest of the page."""
    text = example(name, language)
    return {
        "text": text,
        "reply": unfolded(text, language) if name == NAMES[0] else paste(Session(), text, language),
    }


def _embedded(data: object) -> Markup:
    return Markup(
        json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        .replace("</", "<\\/")
        .replace("<!", "\\u003c!")
    )


def _guide(language: Language) -> dict[str, Any]:
    posts = analyze(example("posts", language))
    observed, expected, kappa = map(
        numbers.coefficient, (posts.fleiss.observed, posts.fleiss.expected, posts.fleiss.estimate)
    )
    categories = posts.categories.values()
    letters: dict[str, Text] = {letter: italic(letter) for letter in "Nnij"}
    return {
        "formulas": formulas,
        "letters": letters
        | {"nij": span(italic("n"), subscript("ij")), "pj": span(italic("p"), subscript("j"))},
        "worked": {
            "observed": observed,
            "expected": expected,
            "shares": [numbers.percent(each.proportion) for each in categories],
            "kappas": [span(numbers.coefficient(each.kappa), " (", each.label, ")") for each in categories],
        },
        "worked_kappa": Formula(
            [[formulas.KAPPA], [Fraction([observed, "−", expected], [1, "−", expected])], [kappa]]
        ),
        "benchmarks": html([_benchmarks()], language),
        "references": html(reference_list(_GUIDE_WORKS), language),
    }


def _benchmarks() -> Table:
    poor, *steps = SCALES["landis_koch"].steps
    lows = [0, *(step.up_to + 0.01 for step in steps[:-1])]
    rows: list[list[Text]] = [[span("< ", numbers.coefficient(0, 2)), poor.label]]
    rows += [
        [span(numbers.coefficient(low, 2), "–", numbers.coefficient(step.up_to, 2)), step.label]
        for low, step in zip(lows, steps, strict=True)
    ]
    return Table("", ["κ", _("Agreement")], rows, word_columns=(0, 1))
