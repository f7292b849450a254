"""How the table was read, in words."""

from pycore.common.errors import Choice
from pycore.common.messages import Message, _, ngettext
from pycore.reading.results import Reading, Variable
from pycore.report.document import Remark
from pycore.report.line import subjects
from pycore.report.text import Text, joined, span

FORMATS = {
    "counts": _("Counts per category"),
    "ratings": _("One rating per cell"),
    "long": _("One rating per row"),
    "crosstab": _("Cross-table of two raters"),
}
_MOST_NAMED = 8


def reading_summary(reading: Reading, variable: Variable | None) -> Text:
    """One line: "10 subjects, 4 ratings each, 3 categories", and the layout they were found in."""
    layout = reading.layout
    how: Text = FORMATS[layout.format]
    if layout.format == "ratings":
        how = _("Raters in rows") if layout.raters_in == "rows" else _("Raters in columns")
    if variable is None:
        names = [each.name for each in reading.variables]
        if len(names) < 2:
            return span(how, ".")
        listed: list[Text] = [*names[:_MOST_NAMED], *(["…"] if len(names) > _MOST_NAMED else [])]
        return ngettext("{n} variable: {names}.", "{n} variables: {names}.", len(names), names=listed)
    ratings = variable.ratings
    if ratings is None:
        return span(how, ".")
    parts: list[Text] = [subjects(len(ratings.subjects))]
    usual = ratings.usual_number
    if (ratings.per_subject == usual).all():
        parts.append(ngettext("{n} rating each", "{n} ratings each", usual))
    elif usual:
        parts.append(ngettext("most often {n} rating", "most often {n} ratings", usual))
    if ratings.raters and len(ratings.raters) != usual:
        parts.append(ngettext("{n} rater", "{n} raters", len(ratings.raters)))
    if ratings.continuous:
        parts.append(_("continuous scores"))
    else:
        parts.append(ngettext("{n} category", "{n} categories", len(ratings.categories)))
    return span(f"{variable.name}: " if variable.name else "", joined(", ", parts), ". ", how, ".")


def level_remark(variable: Variable) -> Remark | None:
    """The order in use, or the suggestion that the labels have one."""
    ratings, level = variable.ratings, variable.suggested_level
    if ratings is None or ratings.continuous or variable.problem:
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
