"""A codebook's summary, and the ways between it and its variables."""

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.page.controls import AUTOMATIC, Controls, buttons
from pycore.page.results import measure_menu, quotation
from pycore.render.html import table_cells, table_html
from pycore.render.markup import Markup, markup, tag
from pycore.report import codebook
from pycore.report.choice import measure_choices
from pycore.report.text import Text, span
from pycore.study.settings import SETTINGS
from pycore.study.study import Study


def summary(variables: codebook.Codebook, study: Study, controls: Controls) -> Markup:
    language = study.settings.report.lang
    table, figure = codebook.summary_table(variables), codebook.summary_figure(variables)
    rows = []
    for index, (name, cells) in enumerate(zip(variables, table.rows, strict=True)):
        opener = controls.setter(
            name, {"variable": name}, id=f"variable-{index}", class_="link", data_focus="all-variables"
        )
        rows.append(tag("tr", table_cells(table, [opener, *map(controls.say, cells[1:])], "row")))
    problems = [each for each in variables.values() if isinstance(each, InputError)]
    return markup(
        quotation(codebook.summary_sentence(variables), language, controls),
        tag(
            "div",
            tag("p", controls.say(_("Choose a variable to see its full result.")), class_="aside"),
            measure_menu(_shared_measures(variables), study.settings.report.measure or "", controls),
            class_="buttons apart",
        ),
        tag("div", table_html(table, controls.language, rows), id="codebook"),
        [controls.notice(problem.message, problem.choices, "fault") for problem in problems],
        buttons(
            controls.copy(_("Copy table"), [table._replace(number=1)], language, id="copy-summary"),
            controls.download(_("Download as Word"), "docx", "codebook-agreement.docx"),
        ),
        controls.blocks([figure] if figure else []),
    )


def _shared_measures(variables: codebook.Codebook) -> dict[str, Choice]:
    """Those that every variable can have as it is."""
    first, *others = map(measure_choices, codebook.analysed(variables).values())
    shared = {
        key: choice
        for key, choice in first.items()
        if all(key in each and each[key].settings == {"measure": key} for each in (first, *others))
    }
    return {"": Choice(AUTOMATIC, {"measure": None}), **shared}


def variable_bar(study: Study, controls: Controls) -> Markup:
    """The way back to the summary, and across to the other variables."""
    assert study.chosen is not None
    names: dict[str, Text] = {variable.name: variable.name for variable in study.reading.variables}
    back = controls.setter(
        span("← ", _("All variables")),
        {"variable": None},
        id="all-variables",
        class_="link",
        data_focus=f"variable-{list(names).index(study.chosen.name)}",
    )
    label = controls.plain(SETTINGS["variable"].setting.label)
    picker = controls.select(("variable",), names, id="chosen-variable", aria_label=label)
    return tag("p", back, picker, class_="buttons apart variables")
