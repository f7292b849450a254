"""What each command does."""

import argparse
import json
import sys
from pathlib import Path

from pycore.api.analyze import open_study
from pycore.cli import output
from pycore.cli.progress import progress
from pycore.cli.summary import summary, with_flags
from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading import LIMITS, File
from pycore.render.text import text
from pycore.study.flags import given_settings
from pycore.study.plan_options import PLAN_SETTINGS


def analyze(arguments: argparse.Namespace) -> None:
    kind = output.kind_asked_for(arguments.to, arguments.output)
    names = [] if arguments.files == ["-"] else arguments.files
    if not arguments.files and sys.stdin.isatty():
        raise InputError(_("Name a file, or send a table to standard input."))
    if arguments.output:
        output.spare_inputs(arguments.output, names)
    data = [Path(name) for name in names] or File("stdin", sys.stdin.buffer.read(LIMITS.bytes + 1))
    with progress(arguments.lang or "en", _("Reading the table…")) as doing:
        study = open_study(data, given_settings(vars(arguments)))
        doing(_("Computing the results…"))
        if kind:
            from pycore.study.exports import export

            content = export(study, {"svg": "scale" if study.chosen else "forest"}.get(kind, kind))
        else:
            content = summary(study).encode()
    output.write(content, arguments.output)
    for note in study.notes if kind else ():
        if note.kind == "doubt":
            print(with_flags(note.message, note.choices, study.settings.report.lang), file=sys.stderr)


def plan(arguments: argparse.Namespace) -> None:
    from pycore.report.plan import plan_blocks
    from pycore.study.plan import checked_options, make_plan, plan_record

    options = checked_options({name: vars(arguments)[name] for name in PLAN_SETTINGS})
    planned = make_plan(options)
    if arguments.json:
        answer = json.dumps(plan_record(planned, options.lang), indent=2, ensure_ascii=False)
    else:
        answer = text(plan_blocks(planned), options.lang)
    output.write(f"{answer}\n".encode(), None)


def serve(arguments: argparse.Namespace) -> None:
    from pycore.cli import hosting

    hosting.serve(arguments.port)


def export_site(arguments: argparse.Namespace) -> None:
    from pycore.cli import hosting

    hosting.export(Path(arguments.directory))
