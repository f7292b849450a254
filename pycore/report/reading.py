"""How the table was read, in words."""

from collections.abc import Sequence

from pycore.common.errors import Choice
from pycore.common.messages import Message, _, ngettext
from pycore.common.ratings import Ratings
from pycore.reading.options import FORMATS
from pycore.reading.results import Reading, Variable
from pycore.reading.wording import brief
from pycore.report.document import Remark
from pycore.report.line import subjects
from pycore.report.text import Text, joined, span

_MOST_NAMED = 8


def reading_summary(reading: Reading, variable: Variable | None) -> Text:
    """One line: "10 subjects, 4 ratings each, 3 categories", the layout they were found in, and who rated."""
    layout = reading.layout
    how: Text = FORMATS[layout.format]
    if layout.format == "ratings":
        how = _("Raters in rows") if layout.raters_in == "rows" else _("Raters in columns")
    if variable is None and len(reading.variables) > 1:
        names = [each.name for each in reading.variables]
        listed = ngettext("{n} variable: {names}.", "{n} variables: {names}.", len(names), names=_some(names))
        return joined(" ", [listed, *_raters(reading.raters)])
    if variable is None or variable.ratings is None:
        return span(how, ".")
    ratings = variable.ratings
    sentences = [span(joined(", ", _sizes(ratings)), "."), span(how, "."), *_raters(ratings.raters or ())]
    if ratings.occasions:
        sentences.append(_("Occasions: {names}.", names=_some(ratings.occasions)))
    if ratings.reference:
        sentences.append(_("Reference standard: {name}.", name=ratings.reference.name))
    return span(f"{variable.name}: " if variable.name else "", joined(" ", sentences))


def _sizes(ratings: Ratings) -> list[Text]:
    first = ratings.select(occasion=ratings.occasions[0]) if ratings.occasions else ratings
    parts: list[Text] = [subjects(len(ratings.subjects))]
    usual = first.usual_number
    if (first.per_subject == usual).all():
        parts.append(ngettext("{n} rating each", "{n} ratings each", usual))
    elif usual:
        parts.append(ngettext("most often {n} rating", "most often {n} ratings", usual))
    if ratings.subgroup:
        parts.append(ngettext("{n} subgroup", "{n} subgroups", len(ratings.subgroup.names)))
    if ratings.cluster:
        parts.append(ngettext("{n} cluster", "{n} clusters", len(ratings.cluster.names)))
    if ratings.continuous:
        return [*parts, _("continuous scores")]
    if ratings.sets:
        return [*parts, ngettext("sets of {n} label", "sets of {n} labels", len(ratings.sets.labels))]
    return [*parts, ngettext("{n} category", "{n} categories", len(ratings.categories))]


def _raters(names: Sequence[str]) -> list[Text]:
    return (
        [ngettext("{n} rater: {names}.", "{n} raters: {names}.", len(names), names=_some(names))]
        if names
        else []
    )


def _some(names: Sequence[str]) -> list[Text]:
    return [*map(brief, names if len(names) <= _MOST_NAMED + 1 else [*names[:_MOST_NAMED], "…"])]


def level_remark(variable: Variable) -> Remark | None:
    """The order in use, or the suggestion that the labels have one."""
    ratings, level = variable.ratings, variable.suggested_level
    if ratings is None or ratings.continuous or ratings.sets or variable.problem:
        return None
    if ratings.level != "nominal":
        return Remark(_("Order of the categories: {order}.", order=_ascending(ratings.categories)))
    if level is None:
        return None
    order = variable.suggested_order
    text: Message = _(
        "These labels look ordered: {order}. If they are, further measures can give credit for near misses.",
        order=_ascending(order or ratings.categories),
    )
    settings = {"level": level, "order": list(order)} if order else {"level": level}
    return Remark(text, [Choice(_("Use this order"), settings)])


def _ascending(labels: tuple[str, ...]) -> str:
    return " < ".join(labels if len(labels) <= 12 else (*labels[:5], "…", labels[-1]))
