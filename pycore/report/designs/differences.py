"""How a difference between two coefficients is worded, tabulated and drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.designs.topic import Topic, cell, figure
from pycore.report.document import ForestFigure
from pycore.report.figures import MOST_DRAWN, mark, nice_ticks
from pycore.report.measures import DESCRIPTIONS
from pycore.report.references import cite
from pycore.report.text import Text, italic, joined, sentences
from pycore.stats.designs.comparisons import Contrast
from pycore.stats.results import Interval


class Difference(NamedTuple):
    """A contrast, with the name of its row in a table or figure."""

    name: Text
    contrast: Contrast

    @property
    def as_percent(self) -> bool:
        return DESCRIPTIONS[self.contrast.key].is_percentage

    @property
    def estimate(self) -> float | None:
        return self.contrast.result.difference if self.contrast.result else None

    @property
    def ci(self) -> Interval | None:
        return self.contrast.result.ci if self.contrast.result else None

    @property
    def direction(self) -> int:
        """1 or -1 where the interval lies wholly above or below zero, and otherwise 0."""
        if self.ci is None or self.ci.low is None:
            return 0
        return (self.ci.low > 0) - (self.ci.high < 0)

    def stated(self, topic: Topic) -> Text:
        """difference = −.22, 95% CI [−.36, −.08], p = .003"""
        parts = [topic.stated(_("difference"), self, as_percent=self.as_percent)]
        if self.contrast.result and self.contrast.result.p is not None:
            parts.append(numbers.p_statement(self.contrast.result.p))
        return joined(", ", parts)

    def sides(self, places: int | None) -> list[Text]:
        return [figure(estimate, places, self.as_percent) for estimate in self.contrast.estimates]

    def cells(self, places: int | None) -> list[Text]:
        """Under `columns`."""
        result = self.contrast.result
        return [
            cell(self, places, as_percent=self.as_percent),
            figure(result.se if result else None, numbers.DETAIL, self.as_percent),
            numbers.p_value(result.p if result else None),
        ]


def columns(topic: Topic) -> list[Text]:
    return [topic.column(_("Difference")), italic("SE"), numbers.P]


def method(topic: Topic, differences: Sequence[Difference]) -> Text:
    """For a table's note."""
    return sentences(
        _(
            "{se} is the linearised standard error ({source}), and {p} the least level at which the interval "
            "leaves out zero.",
            se=italic("SE"),
            source=cite("vanbelle2017"),
            p=numbers.P,
        ),
        unadjusted(differences),
        topic.methods(differences),
    )


def unadjusted(differences: Sequence[Difference]) -> Text:
    return _("No adjustment was made for multiple comparisons.") if len(differences) > 1 else ""


def forest(topic: Topic, differences: Sequence[Difference], title: Text) -> ForestFigure | None:
    """On an axis with zero in its middle."""
    marks = [
        mark(each.name, each.estimate, each.ci)._replace(
            value=cell(each, topic.options.places, as_percent=each.as_percent)
        )
        for each in differences
        if each.estimate is not None
    ]
    if not 0 < len(marks) <= MOST_DRAWN:
        return None
    reach = max(abs(value) for each in marks for value in (each.estimate, each.low or 0, each.high or 0)) or 1
    title = _("{figure}, with {interval}", figure=title, interval=topic.interval_name)
    return ForestFigure(title, marks, nice_ticks(-reach, reach))
