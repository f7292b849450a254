"""A plan in words: its answer, and the sentence for the protocol."""

from pycore.common.messages import Message, _, ngettext
from pycore.report import numbers
from pycore.report.document import Block, Paragraph, Remark, Table
from pycore.report.text import Numeral, Text, joined, span
from pycore.stats.planning.plan import Plan

#: From this chance of a study without a kappa, the plan says so.
_NOTABLE_RISK = 0.02


def plan_blocks(plan: Plan) -> list[Block]:
    """The plan as the command prints it."""
    return [Paragraph(protocol_sentence(plan)), *cautions(plan), width_table(plan)]


def expected_width(plan: Plan) -> Text:
    return _width(plan.expected_width)


def protocol_sentence(plan: Plan) -> Text:
    population = plan.forecast.population
    assumed: dict[str, object] = {
        "kappa": _as_given(population.kappa),
        "shares": [_percent(share) for share in population.shares],
    }
    if population.measure == "cohen":
        assumptions = _(
            "We assume that two raters rate every subject, that Cohen's kappa is {kappa}, "
            "and that the categories' shares are {shares}.",
            **assumed,
        )
    else:
        assumptions = ngettext(
            "We assume that {n} rater rates every subject, that Fleiss' kappa is {kappa}, "
            "and that the categories' shares are {shares}.",
            "We assume that {n} raters rate every subject, that Fleiss' kappa is {kappa}, "
            "and that the categories' shares are {shares}.",
            population.raters,
            **assumed,
        )
    method = _(
        "This follows from simulated studies with a Bayesian bootstrap interval, in which each rater gives "
        "a subject's true category with probability √κ and otherwise draws one from those shares."
    )
    return joined(" ", [assumptions, _conclusion(plan), method])


def cautions(plan: Plan) -> list[Remark]:
    if plan.undefined < _NOTABLE_RISK:
        return []
    text = _(
        "In {share} of such studies all ratings fall in one category, which leaves no kappa. "
        "The expected width is that of the others.",
        share=span(numbers.number(100 * plan.undefined, 0), "%"),
    )
    return [Remark(text)]


def width_table(plan: Plan) -> Table:
    """What the plot shows, at half, all and twice the planned size."""
    forecasts = plan.neighbours()
    rows: list[list[Text]] = [
        [
            size,
            *(
                _width(each.width(size)) if size >= each.fewest else numbers.ABSENT
                for each in forecasts.values()
            ),
        ]
        for size in (plan.subjects // 2, plan.subjects, plan.subjects * 2)
        if size >= plan.forecast.fewest
    ]
    return Table(width_title(plan), [_("Subjects"), *map(raters, forecasts)], rows)


def width_title(plan: Plan) -> Message:
    return _("Expected width of the {interval}", interval=numbers.interval_name(plan.forecast.confidence))


def raters(count: int) -> Message:
    return ngettext("{n} rater", "{n} raters", count)


def _conclusion(plan: Plan) -> Message:
    level = numbers.confidence_level(plan.forecast.confidence)
    if plan.lower is None or plan.assurance is None:
        return ngettext(
            "With {n} subject, the {level} confidence interval then has an expected width of {width}.",
            "With {n} subjects, the {level} confidence interval then has an expected width of {width}.",
            plan.subjects,
            level=level,
            width=expected_width(plan),
        )
    return ngettext(
        "With {n} subject, the lower limit of the {level} confidence interval of kappa then exceeds {lower} "
        "with a probability of {assurance}.",
        "With {n} subjects, the lower limit of the {level} confidence interval of kappa then exceeds {lower} "
        "with a probability of {assurance}.",
        plan.subjects,
        level=level,
        lower=_as_given(plan.lower),
        assurance=_percent(plan.assurance),
    )


def _width(width: float) -> Text:
    return numbers.coefficient(width, 2 if width >= 0.1 else 3 if width >= 0.01 else 4)


def _as_given(value: float) -> Text:
    return numbers.coefficient(value, next((n for n in (2, 3) if numbers.rounded(value, n) == value), 4))


def _percent(share: float) -> Text:
    return span(Numeral(f"{100 * share:.3g}"), "%")
