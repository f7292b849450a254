"""`pycore.plan`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from pycore.common.messages import Language
from pycore.report.plan import protocol_sentence
from pycore.report.text import plain
from pycore.stats.planning.plan import Plan
from pycore.study.plan import checked_options, make_plan, plan_record
from pycore.study.plan_options import PLAN_SETTINGS


@dataclass(frozen=True, repr=False)
class PlannedStudy:
    """How many subjects a study needs, and the interval to expect from them."""

    _plan: Plan
    _language: Language

    @property
    def subjects(self) -> int:
        return self._plan.subjects

    @property
    def expected_width(self) -> float:
        return self._plan.expected_width

    def sentence(self, lang: Language | None = None) -> str:
        """The assumptions and the result, for a protocol."""
        language = PLAN_SETTINGS["lang"].checked(lang or self._language)
        return plain(protocol_sentence(self._plan), cast("Language", language))

    def to_dict(self) -> dict[str, Any]:
        return plan_record(self._plan, self._language)

    def __repr__(self) -> str:
        return f"<Plan: {self.subjects} subjects, expected width {self.expected_width:.3f}>"


def plan(*, kappa: float, raters: int, shares: Sequence[float] | str, **settings: Any) -> PlannedStudy:
    """Plan a study from the expected kappa, the raters for each subject and each category's share.

    Give one of `width` (of the whole interval), `lower` (a value for the lower limit to pass, with
    `assurance`, by default 0.8) or `subjects`. `confidence` and `lang` are as in `analyze`.
    Raises InputError where the wish cannot be met.
    """
    options = checked_options({"kappa": kappa, "raters": raters, "shares": shares, **settings})
    return PlannedStudy(make_plan(options), options.lang)
