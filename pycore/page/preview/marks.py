"""The rows that the preview marks: those with a problem, or those that the result left out."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from pycore.common.messages import _
from pycore.page.controls import Controls
from pycore.reading.results import Layout, ShownSheet, Variable
from pycore.render.markup import Markup, tag
from pycore.report.findings import Findings
from pycore.report.left_out import left_out
from pycore.report.text import Text

#: The first page is followed by this many of the later rows that are marked.
MOST_APPENDED = 100


class Marks(NamedTuple):
    #: By subject, or by row.
    reasons: Mapping[int, Text]
    kind: Literal["problem", "excluded"] = "problem"

    @property
    def filter_label(self) -> Text | None:
        if not self.reasons:
            return None
        if self.kind == "problem":
            return _("Only problem rows ({count})", count=len(self.reasons))
        return _("Only rows left out ({count})", count=len(self.reasons))

    def reason(self, place: int, line: int | None, controls: Controls) -> Markup:
        """With the way to its line, where that is in the box."""
        way = line and controls.button(_("Go to line {line}", line=line), data_line=line, class_="link")
        return tag("small", controls.say(self.reasons[place]), [" ", way] if way else None, class_="reason")


def of_subjects(variable: Variable, findings: Findings | None) -> Marks:
    if findings is None or variable.bad_rows:
        return Marks(variable.bad_rows)
    unused, sizes = ~findings.sample.used, findings.ratings.per_subject
    if not unused.any():
        return Marks({})
    # Only those that the line calls excluded.
    if left_out(findings).corpus:
        unused &= sizes >= 2
    elif findings.sample.single:
        unused &= sizes != 1
    return Marks(
        dict.fromkeys(np.flatnonzero(unused).tolist(), _("Left out for its number of ratings.")), "excluded"
    )


def of_rows(sheet: ShownSheet, layout: Layout, variable: Variable | None, findings: Findings | None) -> Marks:
    rows_are_subjects = layout.format in ("ratings", "counts") and layout.raters_in == "columns"
    if sheet.bad_rows or not (variable and findings and rows_are_subjects) or layout.join:
        return Marks(sheet.bad_rows)
    reasons, kind = of_subjects(variable, findings)
    rows = np.searchsorted(sheet.grid.lines, [variable.lines[subject] for subject in reasons])
    return Marks(dict(zip(rows.tolist(), reasons.values(), strict=True)), kind)
