"""How a result is written up."""

from typing import Literal, NamedTuple

from pycore.messages import Language

ScaleName = Literal["landis_koch", "fleiss", "altman", "krippendorff"]


class ReportOptions(NamedTuple):
    lang: Language = "en"
    #: The measure that the APA line reports. None is Fleiss' kappa, or an ICC for continuous scores.
    measure: str | None = None
    #: None is the scale that is customary for the measure.
    scale: ScaleName | None = None
    #: None is the language's custom.
    decimals: Literal[2, 3] | None = None
    no_interval: bool = False

    @property
    def places(self) -> int:
        return self.decimals or (3 if self.lang == "pl" else 2)
