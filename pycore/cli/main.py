"""Runs a command, and prints its result or what stands in its way."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pycore.api.analyze import open_study
from pycore.cli.arguments import given_settings, parser
from pycore.common.errors import Choice, InputError
from pycore.common.messages import Language, _
from pycore.reading import LIMITS
from pycore.reading.results import File
from pycore.render.text import single_line, text
from pycore.report import codebook, overview
from pycore.report.document import Block, Facts, Paragraph, Remark
from pycore.report.line import apa_line
from pycore.report.reading import level_remark, reading_summary
from pycore.report.remarks import remarks
from pycore.report.text import Text, span
from pycore.study.flags import as_flags
from pycore.study.study import Study


def main(argv: Sequence[str] | None = None) -> int:
    commands = parser()
    arguments = commands.parse_args(argv)
    try:
        if arguments.command == "analyze":
            _analyze(arguments)
        else:
            _host(arguments)
    except argparse.ArgumentTypeError as error:
        commands.error(str(error))
    except InputError as error:
        print(
            _with_flags(error.message, error.choices, getattr(arguments, "lang", None) or "en"),
            file=sys.stderr,
        )
        return 2
    except OSError as error:
        print(f"fleiss: {error}", file=sys.stderr)
        return 2
    return 0


def _host(arguments: argparse.Namespace) -> None:
    from pycore.cli import hosting

    if arguments.command == "serve":
        hosting.serve(arguments.port)
    else:
        hosting.export(Path(arguments.directory))


def _analyze(arguments: argparse.Namespace) -> None:
    study = open_study(_data(arguments.files), given_settings(arguments))
    kind = arguments.to or (arguments.output and (Path(arguments.output).suffix[1:].lower() or "txt"))
    if not kind:
        sys.stdout.buffer.write(_summary(study).encode())
        return
    from pycore.study.exports import export

    content = export(study, {"svg": "scale" if study.chosen else "forest"}.get(kind, kind))
    if not arguments.output:
        sys.stdout.buffer.write(content)
    elif Path(arguments.output).resolve() in [Path(name).resolve() for name in arguments.files]:
        raise InputError(_("The output would overwrite the ratings. Choose another name."))
    else:
        Path(arguments.output).write_bytes(content)
    for note in study.notes:
        if note.kind == "doubt":
            print(_with_flags(note.message, note.choices, study.settings.report.lang), file=sys.stderr)


def _data(names: list[str]) -> object:
    if names and names != ["-"]:
        return [Path(name) for name in names]
    if not names and sys.stdin.isatty():
        raise InputError(_("Name a file, or send a table to standard input."))
    return File("stdin", sys.stdin.buffer.read(LIMITS.bytes + 1))


def _with_flags(message: Text, choices: Sequence[Choice], language: Language) -> str:
    offers = [(choice.label, as_flags(choice.settings)) for choice in choices]
    lines = [single_line(span(label, ": ", flags), language) for label, flags in offers if flags]
    return "\n  ".join([single_line(message, language), *lines])


def _summary(study: Study) -> str:
    """What the page shows before anything is unfolded."""
    language = study.settings.report.lang
    blocks: list[Block] = [Paragraph(reading_summary(study.reading, study.chosen))]
    blocks += [Remark(note.message, note.choices) for note in study.notes]
    if study.chosen:
        findings = study.findings()
        blocks += [Paragraph(apa_line(findings)), *overview.details(findings), *remarks(findings)]
        blocks += [remark] if (remark := level_remark(study.chosen)) else []
    else:
        variables = study.codebook()
        blocks += [Paragraph(codebook.summary_sentence(variables)), codebook.summary_table(variables)]
        blocks += [
            Remark(each.message, each.choices) for each in variables.values() if isinstance(each, InputError)
        ]
    return "\n\n".join(_printed(block, language) for block in blocks) + "\n"


def _printed(block: Block, language: Language) -> str:
    if isinstance(block, Remark):
        return _with_flags(block.text, block.choices, language)
    printed = text([block], language)
    return printed.replace("\n\n", "\n") if isinstance(block, Facts) else printed
