"""What a plan assumes, and what is wished of it."""

import math
import re
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pycore.common.errors import InputError
from pycore.common.interval_options import Confidence
from pycore.common.messages import Language, _
from pycore.common.plan_limits import (
    FEWEST_SUBJECTS,
    HIGHEST_KAPPA,
    MOST_CATEGORIES,
    MOST_RATERS,
    MOST_SUBJECTS,
    RAREST_SHARE,
)
from pycore.common.setting import Setting
from pycore.study.declarations import declared_in

#: Shares rounded to two decimals may miss a total of 1 by this much each.
_ROUNDING = 0.005


def _number(value: object) -> float:
    try:
        return float(str(value).strip().removesuffix("%").replace(",", "."))
    except ValueError:
        return math.nan


def _listed(value: object) -> list[object]:
    """Commas divide the numbers, unless something else does and they are decimal commas."""
    if not isinstance(value, str):
        return list(value) if isinstance(value, Iterable) else [value]
    text = re.sub(r"\s+%", "%", value.strip())
    parts = [part for part in re.split(r",?[;/\s]+", text) if part]
    if all(re.fullmatch(r"\d*[.,]?\d+%?", part) for part in parts) and len(parts) > 1:
        return list(parts)
    return [part for part in re.split(r"[,;/\s]+", text) if part]


def _shares(value: object) -> tuple[float, ...]:
    shares = [_number(each) for each in _listed(value)]
    if not shares or not all(0 < share < math.inf for share in shares):
        raise InputError(_("Give each category's share as a number above 0, such as .3, .7 or 30%, 70%."))
    if not 2 <= len(shares) <= MOST_CATEGORIES:
        raise InputError(_("A plan needs the shares of 2 to {most} categories.", most=MOST_CATEGORIES))
    total = sum(shares)
    if all(abs(total / whole - 1) > _ROUNDING * len(shares) + 1e-9 for whole in (1, 100)):
        raise InputError(
            _("The shares must add up to 1 or to 100%, but they add up to {total}.", total=f"{total:g}")
        )
    if min(shares) / total < RAREST_SHARE:
        raise InputError(_("A plan cannot allow for a category that is rarer than 1 in 10,000."))
    return tuple(share / total for share in shares)


def _assurance(value: object) -> float:
    share = _number(value)
    share = share / 100 if share > 1 else share
    if not 0.5 <= share <= 0.99:
        raise InputError(_("The assurance must lie between 50% and 99%."))
    return share


class PlanOptions(NamedTuple):
    kappa: Annotated[
        float | None,
        Setting(_("Expected kappa"), "the kappa that you expect", "KAPPA", limits=(0, HIGHEST_KAPPA)),
    ] = None
    raters: Annotated[
        int | None,
        Setting(_("Raters for each subject"), "raters for each subject", "N", limits=(2, MOST_RATERS)),
    ] = None
    shares: Annotated[
        tuple[float, ...] | None,
        Setting(_("Each category's share"), "each category's share, such as .3,.7", "SHARES", parse=_shares),
    ] = None
    width: Annotated[
        float | None,
        Setting(
            _("Width of the whole interval"),
            "the wanted width of the whole interval",
            "WIDTH",
            limits=(0.001, 1),
        ),
    ] = None
    lower: Annotated[
        float | None,
        Setting(_("Value to pass"), "the value that the lower limit should pass", "KAPPA", limits=(0, 1)),
    ] = None
    assurance: Annotated[
        float,
        Setting(_("Assurance"), "the chance that it does (default: 0.8)", "CHANCE", parse=_assurance),
    ] = 0.8
    subjects: Annotated[
        int | None,
        Setting(
            _("Subjects"),
            "give the width to expect from so many subjects",
            "N",
            limits=(FEWEST_SUBJECTS, MOST_SUBJECTS),
        ),
    ] = None
    confidence: Confidence = 0.95
    lang: Annotated[Language, Setting(_("Language"), "language (default: en)")] = "en"


PLAN_SETTINGS = declared_in(PlanOptions)
#: A plan is made for exactly one of these.
WISHES = ("width", "lower", "subjects")
