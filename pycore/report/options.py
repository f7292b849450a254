"""How a result is written up."""

from typing import Annotated, Literal, NamedTuple

from pycore.common.messages import Language, Message, _
from pycore.common.setting import Setting
from pycore.stats import MEASURES

ScaleName = Literal["landis_koch", "fleiss", "altman", "krippendorff"]


class ReportOptions(NamedTuple):
    lang: Annotated[Language, Setting(_("Language"), "language (default: en)")] = "en"
    #: None is Fleiss' kappa, or an ICC for continuous scores.
    measure: Annotated[
        str | None,
        Setting(
            _("Measure"),
            "the measure in the APA line",
            "KEY",
            names={key: Message(key, {}) for key in MEASURES},
        ),
    ] = None
    #: None is the scale that is customary for the measure.
    scale: Annotated[ScaleName | None, Setting(_("Scale"), "benchmark scale for the label")] = None
    decimals: Annotated[
        int | None, Setting(_("Decimals"), "decimals (default: 2, in Polish 3)", "{2,3}", limits=(2, 3))
    ] = None
    no_interval: Annotated[
        bool, Setting(_("Leave out the interval"), "leave the interval out of the APA line")
    ] = False

    @property
    def places(self) -> int:
        return self.decimals or (3 if self.lang == "pl" else 2)
