"""The command's flags and its help."""

import argparse
import re
from typing import Any

from pycore.flags import flag
from pycore.settings import LABEL_SETTINGS, MAPPINGS, SWITCHES, WORDS
from pycore.version import __version__

_EXAMPLES = """\
examples:
  fleiss analyze ratings.xlsx
  fleiss analyze ratings.csv --level ordinal --order low,medium,high --json
  fleiss analyze anna.csv marco.csv --lang it -o report.docx
  cat ratings.tsv | fleiss analyze

Exit status: 0 with a result; 2 when the input is bad or can be read in two ways."""

# Setting: (what stands for its value, help).
_GROUPS: dict[str, dict[str, tuple[str | None, str]]] = {
    "reading the table (each overrides a guess)": {
        "format": (None, "counts per category, one rating per cell, one rating per row, or a cross-table"),
        "raters_in": (None, "where the raters of a ratings table are"),
        "separator": (None, "what stands between cells"),
        "encoding": ("NAME", "the text's encoding, such as cp1250"),
        "sheet": ("NAME", "the workbook's sheet"),
        "columns": ("COLUMN=ROLE", "a column, by header or number, is: " + ", ".join(MAPPINGS["columns"])),
        "rows": ("LINE=ROLE", "a row, by line number, is: " + ", ".join(MAPPINGS["rows"])),
        "allow_uneven": (None, "the rows of counts really do sum differently"),
        "duplicates": (None, "which label counts when a rater gave a subject two"),
    },
    "categories (lists are separated by commas)": {
        "level": (None, "level of measurement (default: nominal)"),
        "order": ("A,B,C", "the categories from lowest to highest"),
        "categories": ("A,B", "categories that were on offer, even if unused"),
        "missing": ("A,B", "further labels that mean no rating"),
        "keep": ("A,B", "spellings to leave as categories of their own"),
        "rename": ("OLD=NEW", "rename a label; labels given one name merge"),
    },
    "several variables": {
        "grouping": (None, "how columns or sheets form variables"),
        "columns_per_variable": ("N", "for data without a header"),
        "variable": ("NAME", "give the full result of this variable"),
    },
    "intervals": {
        "interval": (None, "method (default: Bayesian bootstrap, or analytic on huge tables)"),
        "confidence": ("LEVEL", "such as 0.9 or 99 (default: 0.95)"),
        "draws": ("N", "bootstrap draws (default: 2000)"),
        "seed": ("N", "seed for the draws"),
    },
    "write-up": {
        "lang": (None, "language (default: en)"),
        "measure": ("KEY", "the measure in the APA line: " + ", ".join(WORDS["measure"])),
        "scale": (None, "benchmark scale for the label"),
        "decimals": ("{2,3}", "decimals (default: 2, in Polish 3)"),
        "no_interval": (None, "leave the interval out of the APA line"),
    },
}


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="fleiss", description="Fleiss' kappa and other measures of agreement."
    )
    root.add_argument("--version", action="version", version=f"fleiss {__version__}")
    commands = root.add_subparsers(dest="command", required=True)
    _add_analyze(
        commands.add_parser(
            "analyze",
            help="analyse a table of ratings or counts",
            usage="fleiss analyze [FILE ...] [options]",
            description="Read a table as it is, and report how well its raters agree.",
            epilog=_EXAMPLES,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    )
    serve = commands.add_parser("serve", help="serve the calculator page to this computer only")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    export = commands.add_parser("export", help="write the page to a folder, for any static host")
    export.add_argument("directory", metavar="DIR", help="a new or empty folder, or an earlier export")
    return root


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(arguments, name) for group in _GROUPS.values() for name in group}
    variables: dict[str, dict[str, Any]] = {}
    for variable, name, value in arguments.own:
        own = variables.setdefault(variable, {})
        own[name] = own.get(name, {}) | dict([_entry(value)]) if name in MAPPINGS else value
    mappings = {name: dict(given[name]) for name in MAPPINGS if given[name]}
    return given | mappings | {"variables": variables or None}


def _add_analyze(command: argparse.ArgumentParser) -> None:
    files_help = "text, xlsx, xls or ods; several for one file per coder; none or - for standard input"
    command.add_argument("files", nargs="*", metavar="FILE", help=files_help)
    output = command.add_argument_group("output")
    output.add_argument(
        "--json", action="store_const", const="json", dest="to", help="every result, unrounded"
    )
    output.add_argument(
        "-o", "--output", metavar="FILE", help="save to a file, of the kind that its ending names"
    )
    output.add_argument(
        "--to",
        metavar="KIND",
        help="the report (docx, md, tex, txt), its references (bib), results (csv, json), a script (r, py), "
        "disputed subjects as CSV (disputes) or an SVG figure (scale, categories, raters, confusion, forest)",
    )
    for title, settings in _GROUPS.items():
        group = command.add_argument_group(title)
        for name, (metavar, words) in settings.items():
            group.add_argument(flag(name), dest=name, help=words, **_kind(name, metavar))
        if "variable" in settings:
            group.add_argument(
                "--for",
                type=_own_setting,
                action="append",
                default=[],
                dest="own",
                metavar="VARIABLE:SETTING=VALUE",
                help="for one variable only, set one of: " + ", ".join(LABEL_SETTINGS),
            )


def _kind(name: str, metavar: str | None) -> dict[str, Any]:
    if name in SWITCHES:
        return {"action": "store_true", "default": None}
    if name in MAPPINGS:
        return {"action": "append", "type": _entry, "metavar": metavar}
    return {"metavar": metavar, "choices": WORDS.get(name)}


def _entry(text: str) -> tuple[str, str]:
    key, equals, value = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} needs the form KEY=VALUE")
    return key, value


def _own_setting(text: str) -> tuple[str, ...]:
    parts = re.fullmatch(rf"(.+?):({'|'.join(LABEL_SETTINGS)})=(.*)", text)
    if not parts:
        raise argparse.ArgumentTypeError(f"{text!r} needs a form such as tone:level=ordinal")
    return parts.groups()
