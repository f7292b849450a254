"""The counts that will be used: for each subject, how many ratings fell in each category."""

import numpy as np
from numpy.typing import NDArray

from pycore.common.messages import _
from pycore.common.ratings import Floats, Ratings
from pycore.page.controls import Controls
from pycore.page.preview.view import View, pager, reason, rows_on_page
from pycore.page.results import scope_note
from pycore.reading.results import Variable
from pycore.render.html import table_frame
from pycore.render.markup import Markup, markup, tag
from pycore.report import numbers
from pycore.report.findings import Findings
from pycore.report.left_out import left_out
from pycore.report.text import Text, italic, joined, span

#: With more categories than this, a row lists its ratings instead of having a column for each.
_MOST_COLUMNS = 15
#: The first page is followed by this many of the later bad rows.
_MOST_APPENDED = 100


def counts_table(
    variable: Variable, findings: Findings | None, controls: Controls, view: View, *, in_box: bool
) -> Markup:
    ratings, bad = findings.ratings if findings else variable.ratings, variable.bad_rows
    assert ratings is not None
    if findings and not bad:
        flagged = _unused(findings)
        label = _("Only rows left out ({count})", count=len(flagged))
    else:
        flagged = np.array(sorted(bad), np.intp)
        label = _("Only problem rows ({count})", count=len(flagged))
    view = view._replace(flagged_only=view.flagged_only and len(flagged) > 0)
    listed = flagged if view.flagged_only else np.arange(len(ratings.subjects))
    page = rows_on_page(len(listed), view)
    subjects = listed[page.start : page.stop]
    if bad and not page.start and not view.flagged_only:
        subjects = np.concatenate((subjects, flagged[flagged >= page.stop][:_MOST_APPENDED]))
    unused = _("Left out for its number of ratings.")
    marked, rows = set(flagged.tolist()), []
    for subject, counts in zip(subjects.tolist(), ratings.counts(subjects), strict=True):
        why, kind = None, None
        if subject in marked:
            line = int(variable.lines[subject]) if in_box and len(variable.lines) else None
            why, kind = reason(bad.get(subject, unused), line, controls), "problem" if bad else "excluded"
        name = tag("th", ratings.subjects[subject], why, scope="row", class_="words")
        rows.append(tag("tr", name, _cells(ratings, counts, controls), class_=kind))
    return markup(
        table_frame(_heads(ratings, controls), rows, None, controls.plain(_("Preview")), id="counts-table"),
        scope_note(findings, controls) if findings else None,
        pager(view, len(listed), label if len(flagged) else None, controls),
    )


def _unused(findings: Findings) -> NDArray[np.intp]:
    """The subjects that the line calls excluded."""
    unused = ~findings.sample.used
    if left_out(findings).corpus:
        unused &= findings.ratings.per_subject >= 2
    elif findings.sample.single:
        unused &= findings.ratings.per_subject != 1
    return np.flatnonzero(unused)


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
