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

    def rank(self, value: float, places: int) -> int:
        """Judges the value as it is printed, so that the number and the word never disagree."""
        printed = rounded(value, places)
        return sum(
            printed > step.up_to or (printed == step.up_to and not step.inclusive) for step in self.steps[:-1]
        )

    def label(self, value: float, places: int) -> Message:
        return self.steps[self.rank(value, places)].label


_POOR = pgettext("agreement", "poor")
_FAIR = pgettext("agreement", "fair")
_MODERATE = pgettext("agreement", "moderate")
_GOOD = pgettext("agreement", "good")
_EXCELLENT = pgettext("agreement", "excellent")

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
    ),
}


def scale_for(measure: str, chosen: str | None) -> Scale | None:
    """The chosen scale where it was made for this kind of measure, and otherwise the customary one."""
    if measure in ("percent_agreement", "kendall_w"):
        return None
    if measure.startswith("icc"):
        return SCALES["koo_li"]
    if measure.startswith("krippendorff"):
        return SCALES[chosen or "krippendorff"]
    return SCALES[chosen if chosen and chosen != "krippendorff" else "landis_koch"]
