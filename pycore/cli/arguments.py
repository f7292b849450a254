"""The command's flags and its help."""

import argparse
import re
from typing import Any

from pycore.cli import commands
from pycore.common.interval_options import IntervalOptions
from pycore.reading.labels.options import LabelOptions
from pycore.reading.options import ReadingOptions
from pycore.report.options import ReportOptions
from pycore.study.declarations import Declared, declared_in
from pycore.study.plan_options import PLAN_SETTINGS
from pycore.study.settings import OWN_SETTINGS, SETTINGS, Settings
from pycore.version import __version__

_EXAMPLES = """\
examples:
  fleiss analyze ratings.xlsx
  fleiss analyze ratings.csv --level ordinal --order low,medium,high --json
  fleiss analyze anna.csv marco.csv --lang it -o report.docx
  fleiss analyze ratings.csv -o study.kappa.json
  fleiss analyze study.kappa.json corrected.csv
  cat ratings.tsv | fleiss analyze

Exit status: 0 with a result; 2 when the input is bad or can be read in two ways."""

_GROUPS = {
    "reading the table (each overrides a guess)": ReadingOptions,
    "categories (lists are separated by commas)": LabelOptions,
    "several variables": Settings,
    "intervals": IntervalOptions,
    "write-up": ReportOptions,
}


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="fleiss", description="Fleiss' kappa and other measures of agreement."
    )
    root.add_argument("--version", action="version", version=f"fleiss {__version__}")
    choices = root.add_subparsers(dest="command", required=True)
    _add_analyze(
        choices.add_parser(
            "analyze",
            help="analyse a table of ratings or counts",
            usage="fleiss analyze [FILE ...] [options]",
            description="Read a table as it is, and report how well its raters agree.",
            epilog=_EXAMPLES,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    )
    _add_plan(
        choices.add_parser(
            "plan",
            help="find how many subjects a study needs",
            description="Give --kappa, --raters, --shares, and one of --width, --lower or --subjects.",
            epilog="example: fleiss plan --kappa .6 --raters 3 --shares .3,.7 --width .2",
        )
    )
    serve = choices.add_parser("serve", help="serve the calculator page to this computer only")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    serve.set_defaults(run=commands.serve)
    export = choices.add_parser("export", help="write the page to a folder, for any static host")
    export.add_argument("directory", metavar="DIR", help="a new or empty folder, or an earlier export")
    export.set_defaults(run=commands.export_site)
    return root


def _add_analyze(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=commands.analyze)
    files_help = (
        "text, JSON, a workbook or a saved study; or one file per coder; none or - for standard input"
    )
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
        "the saved study (study), a CSV of every subject's majority (consensus) or of the disputed ones "
        "(disputes), or an SVG figure (scale, categories, raters, confusion, differences, forest)",
    )
    for title, options in _GROUPS.items():
        group = command.add_argument_group(title)
        for declared in declared_in(options).values():
            group.add_argument(declared.flag, dest=declared.name, **_kind(declared))
        if options is Settings:
            group.add_argument(
                "--for",
                type=_own_setting,
                action="append",
                default=[],
                dest="own",
                metavar="VARIABLE:SETTING=VALUE",
                help="for one variable only, set one of: " + ", ".join(OWN_SETTINGS),
            )


def _add_plan(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=commands.plan)
    for declared in PLAN_SETTINGS.values():
        command.add_argument(declared.flag, dest=declared.name, **_kind(declared))
    command.add_argument("--json", action="store_true", help="the figures, unrounded")


def _kind(declared: Declared) -> dict[str, Any]:
    setting, words = declared.setting, declared.words
    text = (f"{setting.help}: {', '.join(words)}" if words and setting.metavar else setting.help).replace(
        "%", "%%"
    )
    if declared.kind is bool:
        return {"action": "store_true", "default": None, "help": text}
    if declared.is_mapping:
        return {"action": "append", "type": _entry, "metavar": setting.metavar, "help": text}
    return {"metavar": setting.metavar, "choices": words or None, "help": text}


def _entry(text: str) -> tuple[str, str]:
    key, equals, value = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} needs the form KEY=VALUE")
    return key, value


def _own_setting(text: str) -> tuple[str, str, object]:
    parts = re.fullmatch(rf"(.+?):({'|'.join(OWN_SETTINGS)})=(.*)", text)
    if not parts:
        raise argparse.ArgumentTypeError(f"{text!r} needs a form such as tone:level=ordinal")
    variable, name, value = parts.groups()
    return variable, name, _entry(value) if SETTINGS[name].is_mapping else value
