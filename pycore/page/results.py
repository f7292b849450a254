"""What the page shows of a result before anything is unfolded."""

from pycore.common.errors import InputError
from pycore.common.messages import Language, _
from pycore.page.controls import Controls, buttons
from pycore.render.html import inline, table_cells, table_html
from pycore.render.markup import Markup, markup, tag
from pycore.render.svg import inline_svg
from pycore.report import codebook, overview
from pycore.report.document import Paragraph
from pycore.report.figures import scale_figure
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.report.remarks import remarks
from pycore.report.text import Text
from pycore.study.study import Study


def placeholder(words: Text, controls: Controls) -> Markup:
    return tag("p", controls.say(words), class_="placeholder")


def result(findings: Findings, controls: Controls, *, with_interval: bool = True) -> Markup:
    name, value, verdict, interval = map(
        controls.say, overview.headline(findings, with_interval=with_interval)
    )
    figure = scale_figure(findings, with_interval=with_interval)
    defined = findings.analysis.point(findings.headline).estimate is not None
    if with_interval:
        line = _quotation(apa_line(findings), findings.options.lang, "apa", controls)
    else:
        interval, line = controls.say(_("Computing the interval…")), None
    return markup(
        tag(
            "div",
            tag(
                "p",
                tag("span", name, class_="name"),
                " ",
                tag("strong", value, class_=None if defined else "undefined"),
            ),
            tag("p", tag("span", verdict, class_="verdict"), " ", tag("span", interval, class_="interval")),
            class_="headline",
        ),
        tag("div", inline_svg(figure, controls.language), class_="scale") if figure else None,
        line,
        [controls.notice(*remark) for remark in remarks(findings, with_interval=with_interval)],
        controls.blocks(overview.details(findings)),
    )


def codebook_result(study: Study, controls: Controls) -> Markup:
    """The summary of all variables, and under it the chosen one's full result."""
    variables, chosen, language = study.codebook(), study.chosen, study.settings.report.lang
    table, figure = codebook.summary_table(variables), codebook.summary_figure(variables)
    rows = []
    for index, (name, cells) in enumerate(zip(variables, table.rows, strict=True)):
        is_open = chosen is not None and chosen.name == name
        opener = controls.setter(
            name,
            {"variable": None if is_open else name},
            id=f"variable-{index}",
            class_="link",
            aria_expanded=str(is_open).lower(),
            data_focus=None if is_open else "chosen-variable",
        )
        row = table_cells(table, [opener, *map(controls.say, cells[1:])], "row")
        rows.append(tag("tr", row, class_="chosen" if is_open else None))
    problems = [each for each in variables.values() if isinstance(each, InputError)]
    summary = markup(
        _quotation(codebook.summary_sentence(variables), language, "range" if chosen else "apa", controls),
        tag("div", table_html(table, controls.language, rows), id="codebook"),
        [controls.notice(problem.message, problem.choices, "fault") for problem in problems],
        buttons(
            controls.copy(_("Copy table"), [table._replace(number=1)], language, id="copy-summary"),
            controls.download(_("Download as Word"), "docx", "codebook-agreement.docx", data_whole=True),
        ),
        controls.blocks([figure] if figure else []),
    )
    if chosen is None:
        return markup(
            summary, tag("p", controls.say(_("Choose a variable to see its full result.")), class_="aside")
        )
    found = variables[chosen.name]
    body = placeholder(found.message, controls) if isinstance(found, InputError) else result(found, controls)
    return markup(summary, tag("h3", chosen.name, id="chosen-variable", tabindex=-1), body)


def _quotation(words: Text, language: Language, key: str, controls: Controls) -> Markup:
    name = controls.plain(_("Copy the APA line"))
    copy = controls.copy(
        _("Copy"), [Paragraph(words)], language, id=f"copy-{key}", class_="primary", aria_label=name
    )
    return tag("div", tag("p", inline(words, language), id=key, lang=language), copy, class_="quotation")
