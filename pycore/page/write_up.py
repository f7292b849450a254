"""The write-up section: text and tables to copy, and files to download."""

from collections.abc import Sequence

from pycore.common.messages import LANGUAGE_NAMES, Language, _
from pycore.page.controls import AUTOMATIC, Controls, buttons, fields
from pycore.render.html import html
from pycore.render.latex import bibtex
from pycore.render.markup import Content, Markup, markup, tag
from pycore.render.scripts import python_script, r_script
from pycore.report import codebook
from pycore.report.benchmarks import SCALES
from pycore.report.document import Block, Figure, Paragraph
from pycore.report.figures import FIGURES
from pycore.report.findings import Findings
from pycore.report.measures import DESCRIPTIONS
from pycore.report.paragraph import paragraph
from pycore.report.references import cited, reference_list
from pycore.report.text import Text
from pycore.report.write_up import numbered, tables
from pycore.study.settings import SETTINGS
from pycore.study.study import Study

#: The scripts hold the data, so beyond this many ratings they are offered only as files.
_MOST_RATINGS_SHOWN = 2000

_FIGURE_NAMES = {
    "scale": _("The result on its scale"),
    "categories": _("Kappa by category"),
    "raters": _("Pairs of raters"),
    "confusion": _("Categories most often confused"),
    "forest": _("Kappa by variable"),
}


def write_up(study: Study, controls: Controls) -> Markup:
    language = study.settings.report.lang
    findings = study.findings() if study.chosen else None
    figures: dict[str, Figure | None]
    if findings:
        text, found = paragraph(findings), tables(findings)
        figures = {name: draw(findings) for name, draw in FIGURES.items()}
    else:
        variables = study.codebook()
        text, found = codebook.summary_sentence(variables), numbered([codebook.summary_table(variables)])
        figures = {"forest": codebook.summary_figure(variables)}
    works = cited([text, found])
    as_bibtex = controls.button(_("Copy as BibTeX"), data_copy=bibtex(works), id="copy-bibtex")
    return markup(
        _options(study, findings, controls),
        _excerpt([Paragraph(text)], _("Copy paragraph"), "paragraph", language, controls),
        controls.heading(_("Download")),
        _downloads(controls),
        [controls.figure_downloads(_FIGURE_NAMES[name], name) for name, figure in figures.items() if figure],
        controls.heading(_("Tables")) if found else None,
        [_excerpt([table], _("Copy table"), f"table-{table.number}", language, controls) for table in found],
        controls.heading(_("References")),
        _excerpt(reference_list(works), _("Copy references"), "references", language, controls, as_bibtex),
        _scripts(findings, controls) if findings and not findings.ratings.continuous else None,
    )


def measure_field(findings: Findings, controls: Controls) -> Markup:
    analysis = findings.analysis
    offered = {
        key: DESCRIPTIONS[key].symbol
        for key in analysis.keys
        if key == findings.reported or analysis.point(key).estimate is not None
    }
    return controls.field(
        _("Measure in the APA line"), controls.select(("measure",), offered, findings.reported)
    )


def _options(study: Study, findings: Findings | None, controls: Controls) -> Markup:
    options = study.settings.report
    is_alpha = findings is not None and findings.reported.startswith("krippendorff")
    scales: dict[str, Text] = {
        name: SCALES[name].name for name in SETTINGS["scale"].words if is_alpha or name != "krippendorff"
    }
    languages: dict[str, Text] = {str(code): name for code, name in LANGUAGE_NAMES.items()}
    return fields(
        controls.field(_("Language of the write-up"), controls.select(("lang",), languages, options.lang)),
        controls.field(_("Decimals"), controls.select(("decimals",), {"2": 2, "3": 3}, options.places)),
        controls.field(_("Benchmarks"), controls.select(("scale",), {"": AUTOMATIC, **scales})),
        measure_field(findings, controls) if findings else None,
        controls.switch(_("Leave out the interval"), "no_interval") if findings else None,
    )


def _excerpt(
    blocks: Sequence[Block], label: Text, key: str, language: Language, controls: Controls, *more: Content
) -> Markup:
    if not blocks:
        return markup()
    shown = tag("div", html(blocks, language), class_="excerpt", id=key, lang=language)
    return markup(shown, buttons(controls.copy(label, blocks, language, id=f"copy-{key}"), more))


def _downloads(controls: Controls) -> Markup:
    groups: list[tuple[Text, str, dict[str, str]]] = [
        (_("Report"), "agreement-report", {"docx": "Word", "md": "Markdown", "tex": "LaTeX"}),
        (_("Results, unrounded"), "agreement-results", {"csv": "CSV", "json": "JSON"}),
    ]
    return markup(
        tag(
            "p",
            tag("span", controls.say(title)),
            (controls.download(name, kind, f"{stem}.{kind}") for kind, name in kinds.items()),
            class_="buttons spread",
        )
        for title, stem, kinds in groups
    )


def _scripts(findings: Findings, controls: Controls) -> Markup:
    parts: list[Content] = [
        controls.heading(_("Reproduce it")),
        tag(
            "p",
            controls.say(
                _("These scripts hold your table and need no extra packages. They print kappa and z.")
            ),
        ),
    ]
    for name, kind, ending, script in (("R", "r", "R", r_script), ("Python", "py", "py", python_script)):
        actions = [
            controls.download(_("Download the {name} script", name=name), kind, f"fleiss_kappa.{ending}")
        ]
        if len(findings.ratings.subject) <= _MOST_RATINGS_SHOWN:
            code = script(findings.ratings, findings.options.lang)
            parts.append(
                tag("pre", tag("code", code), class_="scroll", tabindex=0, role="group", aria_label=name)
            )
            actions.insert(0, controls.button(_("Copy the {name} script", name=name), data_copy=code))
        parts.append(buttons(actions))
    return markup(parts)
