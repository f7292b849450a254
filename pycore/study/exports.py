"""Every file that a study can be saved as."""

import json
from collections.abc import Callable
from functools import partial

from pycore.common.errors import InputError
from pycore.common.messages import Language, _
from pycore.render.latex import bibtex, latex
from pycore.render.markdown import markdown
from pycore.render.scripts import script
from pycore.render.spreadsheet import csv_file
from pycore.render.svg import svg_file
from pycore.render.text import text
from pycore.report.codebook import summary_figure
from pycore.report.disagreements import dispute_sheet
from pycore.report.document import Block, Figure
from pycore.report.references import cited
from pycore.report.write_up import FIGURES, codebook_report, report
from pycore.study.records import study_record, study_rows
from pycore.study.study import Study


def document(study: Study) -> list[Block]:
    if study.chosen is None:
        return codebook_report(study.codebook(), study.provenance())
    return report(study.findings(), study.provenance())


def export(study: Study, kind: str) -> bytes:
    if kind not in EXPORTS:
        raise InputError(
            _(
                "“{kind}” is not a kind of file that can be made. Use one of: {kinds}.",
                kind=kind,
                kinds=list(EXPORTS),
            )
        )
    content = EXPORTS[kind](study, study.settings.report.lang)
    return content.encode() if isinstance(content, str) else content


def _word(study: Study, language: Language) -> bytes:
    # Imported here because zipfile slows the command's start.
    from pycore.render.word import word

    return word(document(study), language)


def _saved(study: Study, _language: Language) -> bytes:
    from pycore.study.saved import saved_file

    return saved_file(study.reading, study.settings.given)


def _consensus(study: Study, language: Language) -> bytes:
    from pycore.study.consensus import consensus_file

    return consensus_file(study, language)


def _drawn(figure: Figure | None, language: Language) -> str:
    if figure is None:
        raise InputError(_("This figure cannot be drawn from this table."))
    return svg_file(figure, language)


def _figure(name: str, study: Study, language: Language) -> str:
    return _drawn(FIGURES[name](study.findings()), language)


EXPORTS: dict[str, Callable[[Study, Language], str | bytes]] = {
    "docx": _word,
    "md": lambda study, language: markdown(document(study), language),
    "tex": lambda study, language: latex(document(study), language),
    "txt": lambda study, language: text(document(study), language) + "\n",
    "bib": lambda study, _language: bibtex(cited(document(study))),
    "csv": lambda study, language: csv_file(study_rows(study), language),
    "json": lambda study, _language: (
        json.dumps(study_record(study), indent=2, ensure_ascii=False, allow_nan=False) + "\n"
    ),
    "r": lambda study, language: script(study.findings(), "r"),
    "py": lambda study, language: script(study.findings(), "py"),
    "disputes": lambda study, language: csv_file(dispute_sheet(study.findings()), language),
    "study": _saved,
    "consensus": _consensus,
    **{name: partial(_figure, name) for name in FIGURES},
    "forest": lambda study, language: _drawn(summary_figure(study.codebook()), language),
}
