"""How a result is written up."""

from typing import Annotated, Literal, NamedTuple

from pycore.common.messages import Language, _
from pycore.common.setting import Setting
from pycore.report.benchmarks import FOR_ALPHA, SCALES
from pycore.report.measures import DESCRIPTIONS
from pycore.report.text import as_message

ScaleName = Literal["landis_koch", "fleiss", "altman", "krippendorff"]


def _words(value: object) -> str:
    return " ".join(str(value).split())


class ReportOptions(NamedTuple):
    lang: Annotated[Language, Setting(_("Language of the write-up"), "language (default: en)")] = "en"
    #: None is the measure that the design calls for.
    measure: Annotated[
        str | None,
        Setting(
            _("Measure"),
            "the measure to report (default: by the design)",
            "KEY",
            names={key: as_message(each.symbol) for key, each in DESCRIPTIONS.items()},
        ),
    ] = None
    #: None is the scale that is customary for the measure.
    scale: Annotated[
        ScaleName | None,
        Setting(
            _("Benchmarks"),
            "benchmark scale for the label",
            names={name: SCALES[name].name for name in FOR_ALPHA},
        ),
    ] = None
    decimals: Annotated[
        int | None, Setting(_("Decimals"), "decimals (default: 2, in Polish 3)", "{2,3}", limits=(2, 3))
    ] = None
    no_interval: Annotated[
        bool, Setting(_("Leave out the interval"), "leave the interval out of the APA line")
    ] = False
    subjects_called: Annotated[
        str | None,
        Setting(
            _("Word for the subjects, as in “60 radiographs”"),
            "the write-up's word for the subjects, as it stands after a number such as 60",
            "PLURAL",
            parse=_words,
        ),
    ] = None
    raters_called: Annotated[
        str | None,
        Setting(
            _("Word for the raters, as in “5 radiologists”"),
            "the write-up's word for the raters, as it stands after a number such as 5",
            "PLURAL",
            parse=_words,
        ),
    ] = None
    site: Annotated[
        str | None,
        Setting(
            _("Address of the calculator"),
            "where the calculator is published, so that the paragraph can cite its methods page",
            "URL",
            parse=_words,
        ),
    ] = None

    @property
    def places(self) -> int:
        return self.decimals or (3 if self.lang == "pl" else 2)
