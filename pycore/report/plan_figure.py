"""The plot of a plan: width against subjects, for its raters and for one fewer and one more."""

import numpy as np

from pycore.common.messages import _
from pycore.report.document import Axis, Curve, PlotFigure, Point
from pycore.report.figures import nice_ticks
from pycore.report.plan import raters, width_title
from pycore.stats.planning.forecast import Forecast
from pycore.stats.planning.plan import Plan

_POINTS = 100


def width_figure(plan: Plan) -> PlotFigure:
    forecasts = plan.neighbours()
    across = nice_ticks(0, 2 * max(plan.subjects, *(each.fewest for each in forecasts.values())))
    most = round(across[-1].at)
    up = nice_ticks(0, max(2 * plan.expected_width, *(each.width(most) for each in forecasts.values())))
    curves = [
        Curve(raters(count), _points(forecast, most, up[-1].at), forecast is plan.forecast)
        for count, forecast in forecasts.items()
    ]
    planned = plan.subjects, plan.expected_width
    return PlotFigure(width_title(plan), Axis(_("Subjects"), across), Axis(_("Width"), up), curves, [planned])


def _points(forecast: Forecast, most: int, widest: float) -> list[Point]:
    sizes = dict.fromkeys(map(round, np.linspace(forecast.fewest, most, _POINTS).tolist()))
    return [(size, width) for size in sizes if (width := forecast.width(size)) <= widest]
