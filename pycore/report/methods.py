"""How the intervals were made, and with which software, so that a reviewer can check them."""

from collections.abc import Iterable

from pycore.common.messages import Message, _, ngettext
from pycore.common.ratings import Ratings
from pycore.report import numbers
from pycore.report.findings import Findings
from pycore.report.options import ReportOptions
from pycore.report.references import cite
from pycore.report.text import Cite, Text, joined, sentences
from pycore.report.works import SOFTWARE, WORKS
from pycore.stats.results import Interval
from pycore.version import __version__

_METHODS_PAGE = "methods.html"


def interval_method(interval: Interval, ratings: Ratings) -> Message:
    """Completes "The interval was obtained ..."."""
    units = _("over clusters") if ratings.cluster else _("over subjects")
    if interval.method == "bayesian":
        return _(
            "by a Bayesian bootstrap {units} ({source}) with a weak prior",
            units=units,
            source=cite("rubin1981"),
        )
    if interval.method == "percentile":
        return _("by a percentile bootstrap {units} ({source})", units=units, source=cite("efron1993"))
    if interval.method == "f":
        return _("from the F distribution ({source})", source=cite("shrout1979"))
    return _("from the linearised standard error and the t distribution ({source})", source=cite("gwet2014"))


def interval_methods(intervals: Iterable[Interval | None], ratings: Ratings) -> Text:
    """For a table's note. Large and small parts of one table may get different methods."""
    by_method = {interval.method: interval for interval in intervals if interval}
    ways = [interval_method(interval, ratings) for interval in by_method.values()]
    return _("Intervals were obtained {how}.", how=joined(" / ", ways)) if ways else ""


def interval_sentences(findings: Findings) -> Text:
    """The method, the draws and the prior of the reported measure's interval."""
    interval = findings.measure.ci
    if interval is None:
        return ""
    how = interval_method(interval, findings.ratings)
    draws = findings.analysis.options.draws
    if interval.method not in ("bayesian", "percentile"):
        method = _("The interval was obtained {how}.", how=how)
    elif draws is None:
        method = _(
            "The interval was obtained {how}, to a Monte Carlo error of at most {error} in each limit.",
            how=how,
            error=numbers.coefficient(0.001),
        )
    else:
        method = ngettext(
            "The interval was obtained {how}, from {n} draw.",
            "The interval was obtained {how}, from {n} draws.",
            draws,
            how=how,
        )
    return sentences(method, _prior(findings)) if interval.method == "bayesian" else method


def software(options: ReportOptions) -> Message:
    page = f"{options.site.rstrip('/')}/{_METHODS_PAGE}" if options.site else _METHODS_PAGE
    return _(
        "Calculations used the {software} (version {version}), whose methods page ({page}) gives the "
        "formulas and a simulation study of the intervals' coverage.",
        software=Cite(SOFTWARE, WORKS[SOFTWARE].title),
        version=__version__,
        page=page,
    )


def _prior(findings: Findings) -> Text:
    estimator = findings.analysis.estimator(findings.reported)
    assert estimator is not None
    prior = estimator.coefficient.prior
    added = _(
        "The prior added unanimous and evenly split pseudo-subjects with a total weight of {weight}, "
        "where {unit} weighs 1.",
        weight=numbers.trimmed(prior.unanimous + prior.split, 2),
        unit=_("an average cluster") if findings.ratings.cluster else _("a real one"),
    )
    widened = _("Where needed, the interval was widened to a set share of the normal margin of error.")
    return sentences(added, widened if prior.below or prior.above else None)
