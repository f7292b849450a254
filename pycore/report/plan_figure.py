"""The plot of a plan: width against subjects, for its raters and for one fewer and one more."""

import math

import numpy as np

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.document import Axis, Curve, PlotFigure, Tick
from pycore.report.plan import raters, width_title
from pycore.stats.planning.plan import Plan

_POINTS, _MOST_STEPS = 60, 5


def width_figure(plan: Plan) -> PlotFigure:
    forecasts = plan.neighbours()
    across = _steps(max(2 * plan.subjects, *(2 * each.fewest for each in forecasts.values())))
    up = _steps(max(1.7 * plan.expected_width, *(each.width(int(across[-1])) for each in forecasts.values())))
    curves = []
    for count, forecast in forecasts.items():
        sizes = dict.fromkeys(np.rint(np.geomspace(forecast.fewest, across[-1], 4 * _POINTS)).tolist())
        points = [(size, width) for size in sizes if (width := forecast.width(int(size))) <= up[-1]]
        curves.append(
            Curve(raters(count), points[:: -(len(points) // _POINTS + 1)][::-1], forecast is plan.forecast)
        )
    places = -math.floor(math.log10(up[1]) + 1e-9)
    return PlotFigure(
        width_title(plan),
        Axis(_("Subjects"), [Tick(round(at), at) for at in across]),
        Axis(_("Width"), [Tick(numbers.detail(at, places) if at else 0, at) for at in up]),
        curves,
        [(plan.subjects, plan.expected_width)],
    )


def _steps(end: float) -> list[float]:
    """Round numbers from 0 to at least `end`."""
    unit = 10.0 ** math.floor(math.log10(end / _MOST_STEPS))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times * _MOST_STEPS >= end)
    return [step * count for count in range(math.ceil(end / step) + 1)]
