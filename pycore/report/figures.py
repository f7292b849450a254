"""What each figure shows."""

import math
from collections.abc import Sequence

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.document import Band, ForestFigure, GridFigure, Mark, ScaleFigure, Shade, Tick
from pycore.report.findings import Findings
from pycore.report.text import Text, span
from pycore.stats.results import Interval

#: More raters or categories than this cannot be told apart in a figure.
MOST_DRAWN = 30


def scale_figure(findings: Findings, *, with_interval: bool = True) -> ScaleFigure | None:
    scale, measure = findings.scale, findings.measure if with_interval else findings.point
    if scale is None or measure.estimate is None:
        return None
    drawn = mark(findings.description.symbol, measure.estimate, measure.ci)
    edges = [_axis_start([drawn]), *(step.up_to for step in scale.steps)]
    bands = [Band(step.label, low, step.up_to) for step, low in zip(scale.steps, edges, strict=False)]
    limits = span(", ", findings.interval_name, " ", numbers.limits(measure.ci)) if measure.ci else ""
    title = _(
        "{result} on the scale of {scale}",
        result=span(drawn.label, " = ", drawn.value, limits),
        scale=scale.name,
    )
    ticks = [_tick(edge) for edge in dict.fromkeys(edges)]
    return ScaleFigure(title, drawn, [band for band in bands if band.high > band.low], ticks)


def rater_figure(findings: Findings) -> GridFigure | None:
    raters = findings.ratings.raters
    if not raters or len(raters) > MOST_DRAWN or findings.of_scores:
        return None
    shades = {
        frozenset((pair.first, pair.second)): Shade(numbers.coefficient(kappa, 2), max(kappa, 0))
        for pair in findings.analysis.pairs
        if (kappa := pair.kappa.estimate) is not None
    }
    return _grid(_("Cohen's kappa for each pair of raters"), raters, shades)


def confusion_figure(findings: Findings) -> GridFigure | None:
    confusions, categories = findings.analysis.confusions, findings.ratings.categories
    if not 2 < len(categories) <= MOST_DRAWN or findings.of_scores:
        return None
    shades = {
        frozenset((each.first, each.second)): Shade(
            span(numbers.number(100 * each.share, 0), "%"), each.share / confusions[0].share
        )
        for each in confusions
    }
    return _grid(_("Share of all disagreements, by pair of categories"), categories, shades)


def mark(label: Text, estimate: float, interval: Interval | None) -> Mark:
    value = numbers.coefficient(estimate)
    if interval is None:
        return Mark(label, value, estimate)
    return Mark(label, value, estimate, -math.inf if interval.low is None else interval.low, interval.high)


def forest(title: Text, marks: Sequence[Mark]) -> ForestFigure | None:
    if not marks:
        return None
    start = round(_axis_start(marks) * 5)
    step = 1 if start >= -1 else 2
    return ForestFigure(
        title, marks, [_tick(fifth / 5) for fifth in range(start - start % step, 5, step)] + [_tick(1)]
    )


def nice_ticks(low: float, high: float) -> list[Tick]:
    """About five round numbers, from `low` or below to `high` or above."""
    if high - low <= 1e-12 * abs(high):
        low, high = low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)
    rough = (high - low) / 6
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    places = numbers.places_for(step, 1)
    multiples = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    return [Tick(numbers.number(each * step, places), each * step) for each in multiples]


def _axis_start(marks: Sequence[Mark]) -> float:
    lowest = min(min(each.estimate, each.low or 0) for each in marks)
    return math.floor(max(lowest, -1) * 5) / 5 if lowest < 0 else 0


def _tick(at: float) -> Tick:
    places = next(places for places in range(4) if numbers.rounded(at, places) == at)
    return Tick(numbers.coefficient(at, places), at)


def _grid(title: Text, labels: Sequence[str], shades: dict[frozenset[str], Shade]) -> GridFigure | None:
    cells = [[shades.get(frozenset((row, column))) for column in labels] for row in labels]
    return GridFigure(title, labels, cells) if shades else None
