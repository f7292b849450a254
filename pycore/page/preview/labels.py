"""The labels: their level and order, their names, and which of them mean no rating."""

import json

from pycore.common.errors import Choice
from pycore.common.messages import _
from pycore.page.controls import Controls, Path, fields, names
from pycore.reading import LabelOptions
from pycore.reading.labels.spelling import meaning
from pycore.reading.results import Label, Variable
from pycore.render.markup import Content, Markup, markup, tag
from pycore.report.text import span
from pycore.study.study import Study

_MOST_LABELS = 80
_MOST_NAMED = 6


def labels_editor(study: Study, controls: Controls) -> Markup:
    variable = study.chosen
    if variable is None:
        return markup(_variables(study, controls), _lists(study.settings.reading.labels, (), controls))
    options = study.settings.reading.variables.get(variable.name, study.settings.reading.labels)
    within = _within(study, variable)
    return markup(
        fields(level_field(study, variable, controls)),
        _labels(study, variable, options, controls) if 0 < len(variable.labels) <= _MOST_LABELS else None,
        _lists(options, within, controls),
    )


def level_field(study: Study, variable: Variable, controls: Controls) -> Markup:
    return controls.setting("level", _level(study, variable), within=_within(study, variable))


def _level(study: Study, variable: Variable) -> str | None:
    """The one that was asked for, even while it lacks an order."""
    options = study.settings.reading
    asked = options.variables.get(variable.name, options.labels).level
    return asked if variable.problem or not variable.ratings else variable.ratings.level


def _within(study: Study, variable: Variable) -> Path:
    return ("variables", variable.name) if study.is_codebook else ()


def _lists(options: LabelOptions, within: Path, controls: Controls) -> Markup:
    entries = (
        controls.setting(name, getattr(options, name), within=within)
        for name in ("order", "categories", "missing", "keep")
    )
    return controls.fold(
        _("Type them as lists"),
        fields(entries),
        tag("p", controls.say(_("Separate the entries of a list with commas.")), class_="aside"),
    )


def _variables(study: Study, controls: Controls) -> Markup:
    def row(variable: Variable) -> list[Content]:
        categories = variable.ratings.categories if variable.ratings else ()
        level = controls.select(
            (*_within(study, variable), "level"),
            names("level"),
            _level(study, variable),
            aria_label=controls.plain(span(_("Level of measurement"), ": ", variable.name)),
        )
        return [
            controls.setter(variable.name, {"variable": variable.name}, class_="link"),
            ", ".join(categories[:_MOST_NAMED]) + ", …" * (len(categories) > _MOST_NAMED),
            level,
        ]

    header = [_("Variable"), _("Categories"), _("Level of measurement")]
    return controls.listing(
        _("Choose a variable to edit its labels"), header, map(row, study.reading.variables)
    )


def _labels(study: Study, variable: Variable, options: LabelOptions, controls: Controls) -> Markup:
    ratings, within = variable.ratings, _within(study, variable)
    categories = () if ratings is None else ratings.sets.labels if ratings.sets else ratings.categories
    members: dict[str | None, list[Label]] = {category: [] for category in categories}
    places = {text: place for place, text in enumerate(options.order)}
    for label in sorted(variable.labels, key=lambda label: (places.get(label.text, 0), _natural(label.text))):
        members.setdefault(label.category, []).append(label)
    # The order is kept in the table's own labels, so that it outlives any renaming.
    ranks = [[label.text for label in members[category]] or [category] for category in categories]
    unranked = [label.text for label in members.get(None, ()) if label.text in options.missing]

    def mover(place: int) -> Markup:
        moved = [*ranks[: place - 1], ranks[place], ranks[place - 1], *ranks[place + 1 :], unranked]
        order = [text for rank in moved for text in rank]
        label = _("Move {category} up", category=categories[place])
        (choice,) = study.confined(variable, [Choice(label, {"order": order})])
        name = controls.plain(choice.label)
        return controls.setter("↑", choice.settings, aria_label=name, title=name)

    rows = []
    for place, (category, labels) in enumerate(members.items()):
        for at, label in enumerate(labels or [Label(category or "", 0, category)]):
            move = mover(place) if 0 < place < len(categories) and not at else None
            rows.append([*_label_cells(label, options, within, controls), move])
    header = [_("Label"), _("Uses"), _("New name"), _("No rating"), _("Order")]
    return controls.listing(_("Give two categories the same name to merge them"), header, rows)


def _natural(text: str) -> tuple[bool, float | str]:
    value = meaning(text)
    return isinstance(value, str), value


def _label_cells(label: Label, options: LabelOptions, within: Path, controls: Controls) -> list[Content]:
    text, is_missing = label.text, label.category is None
    new_name = controls.entry(
        (*within, "rename", text),
        options.rename.get(text, ""),
        aria_label=controls.plain(_("New name for {label}", label=text)),
        placeholder=text,
        disabled=is_missing,
    )
    # A mark such as NA is missing by itself, and has to be kept to become a rating.
    changes = [
        [(*within, "missing", text), not is_missing],
        [(*within, "keep", text), is_missing and text not in options.missing],
    ]
    missing = tag(
        "input",
        type="checkbox",
        checked=is_missing,
        data_changes=json.dumps(changes),
        aria_label=controls.plain(_("{label} means no rating", label=text)),
    )
    return [text, controls.say(label.uses), new_name, missing]
