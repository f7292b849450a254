"""The counts that will be used: for each subject, how many ratings fell in each category."""

import numpy as np

from pycore.common.messages import _
from pycore.common.ratings import Floats, Ratings
from pycore.page.controls import Controls
from pycore.page.preview.marks import MOST_APPENDED, of_subjects
from pycore.page.preview.view import View, pager, rows_on_page
from pycore.page.results import scope_note
from pycore.reading.results import Variable
from pycore.render.html import table_frame
from pycore.render.markup import Markup, markup, tag
from pycore.report import numbers
from pycore.report.findings import Findings
from pycore.report.text import Text, italic, joined, span

#: With more categories than this, a row lists its ratings instead of having a column for each.
_MOST_COLUMNS = 15


def counts_table(
    variable: Variable, findings: Findings | None, controls: Controls, view: View, *, in_box: bool
) -> Markup:
    ratings = findings.ratings if findings else variable.ratings
    assert ratings is not None
    marks = of_subjects(variable, findings)
    flagged = np.array(sorted(marks.reasons), np.intp)
    view = view._replace(flagged_only=view.flagged_only and len(flagged) > 0)
    listed = flagged if view.flagged_only else np.arange(len(ratings.subjects))
    page = rows_on_page(len(listed), view)
    subjects = listed[page.start : page.stop]
    if not page.start and not view.flagged_only:
        subjects = np.concatenate((subjects, flagged[flagged >= page.stop][:MOST_APPENDED]))
    rows = []
    for subject, counts in zip(subjects.tolist(), ratings.counts(subjects), strict=True):
        why, kind = None, None
        if subject in marks.reasons:
            line = int(variable.lines[subject]) if in_box and len(variable.lines) else None
            why, kind = marks.reason(subject, line, controls), marks.kind
        name = tag("th", ratings.subjects[subject], why, scope="row", class_="words")
        rows.append(tag("tr", name, _cells(ratings, counts, controls), class_=kind))
    return markup(
        table_frame(_heads(ratings, controls), rows, None, controls.plain(_("Preview")), id="counts-table"),
        scope_note(findings, controls) if findings else None,
        pager(view, len(listed), marks.filter_label, controls),
    )


def _heads(ratings: Ratings, controls: Controls) -> list[Markup]:
    def head(name: Text, kind: str | None = None) -> Markup:
        return tag("th", controls.say(name), scope="col", class_=kind)

    in_columns = len(ratings.categories) <= _MOST_COLUMNS
    middle = map(head, ratings.categories) if in_columns else [head(_("Ratings"), "words")]
    return [head(_("Subject"), "words"), *middle, head(italic("n"))]


def _cells(ratings: Ratings, counts: Floats, controls: Controls) -> list[Markup]:
    if len(ratings.categories) <= _MOST_COLUMNS:
        cells = [
            tag("td", controls.say(_count(count)), class_=None if count else "zero")
            for count in counts.tolist()
        ]
    else:
        used = [
            span(ratings.categories[each], " × ", _count(counts[each]))
            for each in np.flatnonzero(counts)[:30]
        ]
        cells = [tag("td", controls.say(joined("; ", used)), class_="words")]
    return [*cells, tag("td", controls.say(_count(counts.sum())), class_="total")]


def _count(count: float) -> Text:
    return int(count) if count == int(count) else numbers.number(count)
