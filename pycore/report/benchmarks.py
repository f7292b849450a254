"""The published scales that put a word to a coefficient."""

from typing import NamedTuple

from pycore.common.messages import Message, _, pgettext
from pycore.report.numbers import rounded


class Step(NamedTuple):
    label: Message
    up_to: float
    #: Whether a value of exactly `up_to` still has this label.
    inclusive: bool = True


class Scale(NamedTuple):
    name: Message
    work: str
    steps: tuple[Step, ...]
    #: The decimals of its published thresholds. A value is judged at these, however it is printed.
    places: int = 2
    #: Whether its authors ask for the label to be taken from the interval.
    judges_interval: bool = False

    def rank(self, value: float) -> int:
        judged = rounded(value, self.places)
        return sum(
            judged > step.up_to or (judged == step.up_to and not step.inclusive) for step in self.steps[:-1]
        )

    def label(self, value: float) -> Message:
        return PERFECT if value == 1 else self.steps[self.rank(value)].label

    def range_label(self, low: float, high: float) -> Message:
        lowest, highest = self.rank(low), self.rank(high)
        return self.label(low) if lowest == highest else _RANGES[lowest, highest]


PERFECT = pgettext("agreement", "perfect")
_POOR = pgettext("agreement", "poor")
_FAIR = pgettext("agreement", "fair")
_MODERATE = pgettext("agreement", "moderate")
_GOOD = pgettext("agreement", "good")
_EXCELLENT = pgettext("agreement", "excellent")
# Between the steps of Koo and Li. Spelt out, because Polish inflects both ends.
_RANGES = {
    (0, 1): pgettext("agreement", "poor to moderate"),
    (0, 2): pgettext("agreement", "poor to good"),
    (0, 3): pgettext("agreement", "poor to excellent"),
    (1, 2): pgettext("agreement", "moderate to good"),
    (1, 3): pgettext("agreement", "moderate to excellent"),
    (2, 3): pgettext("agreement", "good to excellent"),
}

SCALES = {
    "landis_koch": Scale(
        _("Landis and Koch (1977)"),
        "landis1977",
        (
            Step(_POOR, 0, inclusive=False),
            Step(pgettext("agreement", "slight"), 0.2),
            Step(_FAIR, 0.4),
            Step(_MODERATE, 0.6),
            Step(pgettext("agreement", "substantial"), 0.8),
            Step(pgettext("agreement", "almost perfect"), 1),
        ),
    ),
    "fleiss": Scale(
        _("Fleiss (1981)"),
        "fleiss1981",
        (
            Step(_POOR, 0.4, inclusive=False),
            Step(pgettext("agreement", "fair to good"), 0.75),
            Step(_EXCELLENT, 1),
        ),
    ),
    "altman": Scale(
        _("Altman (1991)"),
        "altman1991",
        (
            Step(_POOR, 0.2),
            Step(_FAIR, 0.4),
            Step(_MODERATE, 0.6),
            Step(_GOOD, 0.8),
            Step(pgettext("agreement", "very good"), 1),
        ),
    ),
    "krippendorff": Scale(
        _("Krippendorff (2004)"),
        "krippendorff2004",
        (
            Step(pgettext("agreement", "insufficient"), 0.667, inclusive=False),
            Step(pgettext("agreement", "tentatively acceptable"), 0.8, inclusive=False),
            Step(pgettext("agreement", "satisfactory"), 1),
        ),
        places=3,
    ),
    "koo_li": Scale(
        _("Koo and Li (2016)"),
        "koo2016",
        (
            Step(_POOR, 0.5, inclusive=False),
            Step(_MODERATE, 0.75, inclusive=False),
            Step(_GOOD, 0.9),
            Step(_EXCELLENT, 1),
        ),
        judges_interval=True,
    ),
}

FOR_KAPPA = ("landis_koch", "fleiss", "altman")
FOR_ALPHA = ("krippendorff", *FOR_KAPPA)
FOR_ICC = ("koo_li",)
