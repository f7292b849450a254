"""How intervals are made."""

from typing import Annotated, Literal, NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.common.setting import Setting

IntervalMethod = Literal["bayesian", "percentile", "analytic"]


def _confidence(value: object) -> float:
    try:
        level = float(str(value).rstrip("%"))
    except ValueError:
        level = 0
    level = round(level / 100, 10) if level > 1 else level
    if not 0.5 <= level <= 0.999:
        text = _("The confidence level must lie between 50% and 99.9%.")
        raise InputError(text, [Choice(_("Use the default"), {"confidence": None})])
    return level


Confidence = Annotated[
    float, Setting(_("Confidence level"), "such as 0.9 or 99 (default: 0.95)", "LEVEL", parse=_confidence)
]


class IntervalOptions(NamedTuple):
    interval: Annotated[
        IntervalMethod | Literal["auto"],
        Setting(
            _("Method"),
            "method (default: Bayesian bootstrap, or analytic on huge tables)",
            names={
                "auto": _("Automatic"),
                "bayesian": _("Bayesian bootstrap with a weak prior"),
                "percentile": _("Percentile bootstrap"),
                "analytic": _("Analytic (t interval)"),
            },
        ),
    ] = "auto"
    confidence: Confidence = 0.95
    draws: Annotated[
        int | None,
        Setting(
            _("Draws"),
            "so many plain bootstrap draws (default: as many as make each limit exact to .001)",
            "N",
            limits=(200, 100_000),
        ),
    ] = None
    seed: Annotated[int, Setting(_("Seed"), "seed for the draws", "N", limits=(0, 2**31 - 1))] = 1971
