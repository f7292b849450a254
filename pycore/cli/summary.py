"""What the command prints when no file is asked for."""

from collections.abc import Sequence

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Language
from pycore.render.text import single_line, text
from pycore.report import codebook, overview
from pycore.report.choice import why_this_measure
from pycore.report.document import Block, Facts, Paragraph, Remark
from pycore.report.line import apa_line
from pycore.report.reading import level_remark, reading_summary
from pycore.report.text import Text, span
from pycore.study.flags import as_flags
from pycore.study.study import Study


def with_flags(message: Text, choices: Sequence[Choice], language: Language) -> str:
    offers = [(choice.label, as_flags(choice.settings)) for choice in choices]
    lines = [single_line(span(label, ": ", flags), language) for label, flags in offers if flags]
    return "\n  ".join([single_line(message, language), *lines])


def summary(study: Study) -> str:
    """What the page shows before anything is unfolded."""
    language = study.settings.report.lang
    blocks: list[Block] = [Paragraph(reading_summary(study.reading, study.chosen))]
    blocks += [Remark(note.message, note.choices) for note in study.notes]
    if study.chosen:
        findings = study.findings()
        blocks += [
            Paragraph(apa_line(findings)),
            why_this_measure(findings),
            *overview.under_result(findings),
        ]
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
        return with_flags(block.text, block.choices, language)
    printed = text([block], language)
    return printed.replace("\n\n", "\n") if isinstance(block, Facts) else printed
