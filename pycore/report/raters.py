"""How the raters compare: pair by pair, and each against the rest."""

from pycore.common.messages import _, ngettext
from pycore.report import numbers
from pycore.report.document import Block, Paragraph, Remark, Table
from pycore.report.figures import rater_figure
from pycore.report.findings import Findings
from pycore.report.measures import DESCRIPTIONS, LINEAR, QUADRATIC, REASONS
from pycore.report.methods import interval_methods
from pycore.report.references import cite
from pycore.report.remarks import reversed_raters, sparse_pairs
from pycore.report.tables import MOST_ACROSS, MOST_PAIRS, first_of
from pycore.report.text import Text, joined, sentences, span
from pycore.stats.results import Measure, Pair

_MOST_RATERS = 50
_MOST_REMARKS = 5


def raters(findings: Findings) -> list[Block]:
    analysis = findings.analysis
    reason = "continuous" if findings.ratings.continuous else analysis.pairs_reason
    blocks: list[Block | None] = [*_odd_raters(findings)]
    if reason:
        blocks.append(
            Paragraph(_("Pairs of raters cannot be compared because {reason}.", reason=REASONS[reason]))
        )
    else:
        blocks += [
            _range(findings),
            sparse_pairs(findings),
            rater_figure(findings),
            pairs_table(findings, None),
        ]
    return [block for block in (*blocks, _habits(findings)) if block]


def weakest_pairs(pairs: tuple[Pair, ...]) -> list[Pair]:
    if len(pairs) <= MOST_PAIRS:
        return list(pairs)
    return sorted(pairs, key=lambda pair: 2 if pair.kappa.estimate is None else pair.kappa.estimate)[
        :MOST_PAIRS
    ]


def pairs_table(findings: Findings, places: int | None) -> Table | None:
    analysis = findings.analysis
    if not analysis.pairs or findings.ratings.continuous:
        return None

    def with_limits(measure: Measure) -> Text:
        limits = span(" ", numbers.limits(measure.ci, places)) if measure.ci else ""
        return span(numbers.coefficient(measure.estimate, places), limits)

    pairs = [analysis.pair_with_intervals(pair) for pair in weakest_pairs(analysis.pairs)]
    rows = [
        [
            f"{pair.first} – {pair.second}",
            pair.kappa.subjects,
            numbers.percent(pair.agreement),
            *(with_limits(kappa) for kappa in (pair.kappa, pair.kappa_linear, pair.kappa_quadratic) if kappa),
        ]
        for pair in pairs
    ]
    header: list[Text] = [
        _("Raters"),
        findings.nouns.subjects_header,
        _("Agreement"),
        DESCRIPTIONS["cohen"].symbol,
    ]
    sources = [cite("cohen1960")]
    if analysis.pairs[0].kappa_linear:
        header += [span("κ, ", LINEAR), span("κ, ", QUADRATIC)]
        sources.append(cite("cohen1968"))
    note: Text = _(
        "Cohen's kappa ({sources}) on the subjects that both rated, with {interval} in brackets.",
        sources=joined("; ", sources),
        interval=findings.interval_name,
    )
    note = sentences(note, interval_methods((pair.kappa.ci for pair in pairs), findings.ratings))
    if len(rows) < len(analysis.pairs):
        note = sentences(note, _("Weakest pairs first."), first_of(len(rows), len(analysis.pairs)))
    return Table(_("Agreement Between Pairs of Raters"), header, rows, note)


def _range(findings: Findings) -> Paragraph | None:
    kappas = [pair.kappa.estimate for pair in findings.analysis.pairs if pair.kappa.estimate is not None]
    if len(kappas) < 2:
        return None
    return Paragraph(
        ngettext(
            "Cohen's kappa for the {n} pair runs from {low} to {high}. Their mean, Light's kappa, is "
            "{light}.",
            "Cohen's kappa for the {n} pairs runs from {low} to {high}. Their mean, Light's kappa, is "
            "{light}.",
            len(kappas),
            low=numbers.coefficient(min(kappas), 2),
            high=numbers.coefficient(max(kappas), 2),
            light=numbers.coefficient(findings.analysis.point("light").estimate),
        )
    )


def _odd_raters(findings: Findings) -> list[Remark]:
    apart = [rater for rater in findings.analysis.raters if rater.stands_apart and not rater.seems_reversed]
    found = reversed_raters(findings) + [
        Remark(
            _(
                "“{rater}” stands apart: without this rater, Fleiss' kappa is {kappa}. Talk their ratings "
                "over; dropping a rater to raise kappa would overstate reliability.",
                rater=rater.name,
                kappa=numbers.coefficient(rater.kappa_without),
            )
        )
        for rater in apart
    ]
    return found[:_MOST_REMARKS]


def _habits(findings: Findings) -> Table | None:
    everyone = findings.analysis.raters
    if not everyone or findings.ratings.continuous or findings.ratings.sets:
        return None
    categories = findings.ratings.categories if len(findings.ratings.categories) <= MOST_ACROSS else ()
    shown = everyone
    if len(everyone) > _MOST_RATERS:
        shown = tuple(sorted(everyone, key=lambda rater: -(rater.kappa_without or 0))[:_MOST_RATERS])
    rows: list[list[Text]] = [
        [
            rater.name,
            rater.ratings,
            *(numbers.percent(float(share)) for share in rater.shares[: len(categories)]),
            numbers.coefficient(rater.kappa_without),
        ]
        for rater in shown
    ]
    header: list[Text] = [_("Rater"), _("Ratings"), *categories, _("Fleiss' κ without this rater")]
    return Table(_("Each rater's use of the categories"), header, rows, first_of(len(rows), len(everyone)))
