"""From a plan's settings to the plan, or to the reason why there is none."""

from collections.abc import Mapping
from typing import Any

from pycore.common.errors import InputError
from pycore.common.messages import Language, _, ngettext
from pycore.common.plan_limits import HIGHEST_CONFIDENCE, MOST_SUBJECTS
from pycore.report.plan import protocol_sentence
from pycore.report.text import plain
from pycore.stats.planning.forecast import Forecast
from pycore.stats.planning.plan import Plan
from pycore.stats.planning.population import Population
from pycore.study.declarations import checked_values, is_set
from pycore.study.plan_options import PLAN_SETTINGS, WISHES, PlanOptions
from pycore.version import __version__


def checked_options(given: Mapping[str, Any]) -> PlanOptions:
    """Values may be text, as they come from a form or a flag. None and "" mean "not set"."""
    options = PlanOptions(**checked_values(given, PLAN_SETTINGS))
    if sum(getattr(options, wish) is not None for wish in WISHES) != 1:
        raise InputError(
            _("Give one of these: a width, a value for the lower limit, or a number of subjects.")
        )
    if is_set(given.get("assurance")) and options.lower is None:
        raise InputError(
            _("An assurance is the chance that the lower limit passes a value, so it needs that value.")
        )
    if options.confidence > HIGHEST_CONFIDENCE:
        raise InputError(_("A plan can be made for a confidence level of at most 99%."))
    return options


def make_plan(options: PlanOptions) -> Plan:
    kappa, raters, shares = options.kappa, options.raters, options.shares
    if kappa is None or raters is None or shares is None:
        raise InputError(
            _("A plan needs the expected kappa, the number of raters and each category's share.")
        )
    forecast = Forecast(Population(kappa, raters, shares), options.confidence)
    if options.width is not None:
        if subjects := forecast.subjects_for_width(options.width):
            return Plan(forecast, subjects, width=options.width)
        raise InputError(
            _("So narrow an interval would take over {most} subjects. Allow a wider one.", most=MOST_SUBJECTS)
        )
    if options.lower is not None:
        return _for_lower_limit(forecast, options.lower, options.assurance)
    assert options.subjects is not None
    if options.subjects < forecast.fewest:
        raise InputError(
            ngettext(
                "With fewer than {n} subject, all ratings would probably fall in one category, "
                "which leaves no kappa.",
                "With fewer than {n} subjects, all ratings would probably fall in one category, "
                "which leaves no kappa.",
                forecast.fewest,
            )
        )
    return Plan(forecast, options.subjects)


def plan_record(plan: Plan, language: Language) -> dict[str, Any]:
    population = plan.forecast.population
    return {
        "subjects": plan.subjects,
        "expected_width": plan.expected_width,
        "measure": population.measure,
        "kappa": population.kappa,
        "raters": population.raters,
        "shares": list(population.shares),
        "confidence": plan.forecast.confidence,
        "width": plan.width,
        "lower": plan.lower,
        "assurance": plan.assurance,
        "chance_undefined": plan.undefined,
        "sentence": plain(protocol_sentence(plan), language),
        "version": __version__,
    }


def _for_lower_limit(forecast: Forecast, lower: float, assurance: float) -> Plan:
    if lower >= forecast.population.kappa:
        raise InputError(
            _(
                "The lower limit settles below the true kappa, however many subjects there are. "
                "Choose a value below the kappa that you expect."
            )
        )
    if subjects := forecast.subjects_for_lower_limit(lower, assurance):
        return Plan(forecast, subjects, lower=lower, assurance=assurance)
    raise InputError(
        _(
            "A lower limit so close to the expected kappa would take over {most} subjects. "
            "Choose a lower value.",
            most=MOST_SUBJECTS,
        )
    )
