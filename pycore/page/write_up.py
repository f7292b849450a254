"""The write-up section: text and tables to copy, and files to download."""

from collections.abc import Mapping, Sequence

from pycore.common.messages import LANGUAGE_NAMES, Language, _
from pycore.page.columns import columns, side_by_side
from pycore.page.controls import AUTOMATIC, Controls, buttons, fields, names
from pycore.render.html import html
from pycore.render.latex import bibtex
from pycore.render.markup import Content, Markup, markup, tag
from pycore.report import codebook, guidelines
from pycore.report.document import Block, Figure, Paragraph
from pycore.report.findings import Findings
from pycore.report.paragraph import paragraph
from pycore.report.references import cited, reference_list
from pycore.report.text import Text, span
from pycore.report.write_up import figures, numbered, tables
from pycore.study.exports import export
from pycore.study.study import Study

#: The scripts hold the data, so beyond this many ratings they are offered only as files.
_MOST_RATINGS_SHOWN = 2000


def write_up(study: Study, controls: Controls) -> Markup:
    language = study.settings.report.lang
    findings = study.findings() if study.chosen else None
    if findings:
        text, found, drawn = paragraph(findings), tables(findings), figures(findings)
    else:
        variables = study.codebook()
        text, found = codebook.summary_paragraph(variables), numbered([codebook.summary_table(variables)])
        forest = codebook.summary_figure(variables)
        drawn = {"forest": forest} if forest else {}
    works = cited([text, found])
    as_bibtex = controls.button(_("Copy as BibTeX"), data_copy=bibtex(works), id="copy-bibtex")
    prose = [
        _excerpt([Paragraph(text)], _("Copy paragraph"), "paragraph", language, controls),
        controls.heading(_("References")),
        _excerpt(reference_list(works), _("Copy references"), "references", language, controls, as_bibtex),
    ]
    margin = [
        _options(study, findings, controls),
        controls.heading(_("Download")),
        _downloads(drawn, controls),
        controls.fold(guidelines.TITLE, controls.blocks(guidelines.guidelines()), id="grras"),
    ]

    def table(block: Block, place: int) -> Markup:
        return _excerpt([block], _("Copy table"), f"table-{place + 1}", language, controls)

    return markup(
        columns(prose, margin),
        side_by_side(found, controls, table),
        _scripts(study, findings, controls) if findings and findings.measure.ci else None,
    )


def _options(study: Study, findings: Findings | None, controls: Controls) -> Markup:
    options, scales = study.settings.report, names("scale")
    if findings:
        scales = {name: scales[name] for name in findings.description.scales if name in scales}
    languages: dict[str, Text] = {str(code): name for code, name in LANGUAGE_NAMES.items()}
    return fields(
        controls.setting("subjects_called"),
        controls.setting("raters_called"),
        controls.setting("lang", options.lang, languages),
        controls.setting("decimals", options.places, {"2": 2, "3": 3}),
        controls.setting("scale", options={"": AUTOMATIC, **scales}) if len(scales) > 1 else None,
        controls.setting("no_interval") if findings else None,
    )


def _excerpt(
    blocks: Sequence[Block], label: Text, key: str, language: Language, controls: Controls, *more: Content
) -> Markup:
    if not blocks:
        return markup()
    shown = tag("div", html(blocks, language), class_="excerpt", id=key, lang=language)
    return markup(shown, buttons(controls.copy(label, blocks, language, id=f"copy-{key}"), more))


def _downloads(drawn: Mapping[str, Figure], controls: Controls) -> Markup:
    def row(title: Text, *files: tuple[str, str, str]) -> Markup:
        offers = (
            controls.download(name, kind, file, aria_label=controls.plain(span(name, ": ", title)))
            for name, kind, file in files
        )
        return tag("p", tag("span", controls.say(title)), offers, class_="buttons spread")

    def of_kinds(stem: str, **kinds: str) -> list[tuple[str, str, str]]:
        return [(name, kind, f"{stem}.{kind}") for kind, name in kinds.items()]

    return markup(
        row(_("Report"), *of_kinds("agreement-report", docx="Word", md="Markdown", tex="LaTeX")),
        row(_("Results, unrounded"), *of_kinds("agreement-results", csv="CSV", json="JSON")),
        row(_("Each subject's majority label"), ("CSV", "consensus", "consensus.csv")),
        row(_("References"), *of_kinds("agreement-references", bib="BibTeX")),
        (
            row(figure.title, ("SVG", kind, f"agreement-{kind}.svg"), ("PNG", kind, f"agreement-{kind}.png"))
            for kind, figure in drawn.items()
        ),
    )


def _scripts(study: Study, findings: Findings, controls: Controls) -> Markup:
    def script(name: str, kind: str, ending: str) -> Content:
        download = controls.download(_("Download the {name} script", name=name), kind, f"agreement.{ending}")
        if len(findings.ratings.subject) > _MOST_RATINGS_SHOWN:
            return buttons(download)
        code = export(study, kind).decode()
        copy = controls.button(_("Copy the {name} script", name=name), data_copy=code, id=f"copy-{kind}")
        shown = tag("pre", tag("code", code), class_="scroll", tabindex=0, role="group", aria_label=name)
        return [shown, buttons(copy, download)]

    return markup(
        controls.heading(_("Reproduce it")),
        tag("p", controls.say(_("These scripts hold your table, and compute the reported result again."))),
        columns(script("R", "r", "R"), script("Python", "py", "py")),
    )
