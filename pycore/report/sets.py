"""What the report says where a rating is a set of labels."""

import numpy as np

from pycore.common.messages import Message, _, ngettext
from pycore.reading.labels.sets import EMPTY_SET
from pycore.report import numbers
from pycore.report.document import Block, Fact, Facts, ForestFigure, Table
from pycore.report.figures import MOST_DRAWN, forest, mark
from pycore.report.findings import Findings, Resampling
from pycore.report.measures import DESCRIPTIONS
from pycore.report.methods import interval_methods
from pycore.report.tables import first_of
from pycore.report.text import Text, joined, span
from pycore.stats.consensus import count_votes
from pycore.stats.results import Measure
from pycore.stats.sets.labels import Label

#: Landis and Koch (1977) call a kappa above this substantial.
_WEAK_KAPPA = 0.6
#: The report is about this many labels, the commonest where there are more. The JSON holds all.
_MOST_LISTED = 100
_MOST_NAMED, _MOST_DISPUTES = 10, 20
_ALPHAS = ("krippendorff_masi", "krippendorff_jaccard")


def label_findings(findings: Findings) -> dict[str, Findings]:
    """A result for each label, as present or absent."""
    options = findings.options._replace(measure=None)
    return {label.name: Findings(label.analysis, options) for label in findings.analysis.labels}


def resamplings(findings: Findings) -> list[Resampling]:
    """The intervals that stand under the result."""
    labels = [Resampling(label.analysis, label.analysis.default) for label in _listed(findings)]
    return [*findings.resamplings(*_ALPHAS), *labels]


def set_summary(findings: Findings) -> list[Block]:
    """What stands under the result: alpha with the other distance, and the labels."""
    facts = [
        Fact(
            DESCRIPTIONS[key].symbol, numbers.coefficient(measure.estimate), _limits(findings, measure, None)
        )
        for key, measure in _others(findings).items()
    ]
    facts.append(Fact(_("Pairs of identical sets"), numbers.percent(_exact(findings))))
    table = label_table(findings, None)
    return [Facts(facts), *([table] if table else [])]


def label_table(findings: Findings, places: int | None) -> Table | None:
    labels, total = _listed(findings), len(findings.analysis.labels)
    if not labels:
        return None
    rows: list[list[Text]] = [
        [
            label.name,
            label.uses,
            numbers.percent(label.share),
            numbers.coefficient(label.kappa, places),
            numbers.limits(label.interval, places),
            numbers.percent(label.positive_agreement),
            _("weak") if _is_weak(label) else "",
        ]
        for label in labels
    ]
    header = [
        _("Label"),
        _("Ratings"),
        _("Share"),
        "κ",
        findings.interval_name,
        _("Positive agreement"),
        _("Note"),
    ]
    notes: list[Text] = [
        _(
            "Each label is taken as present or absent, with {measure}. Positive agreement is the chance that "
            "another rater also gave a label that one gave. "
            "A label is marked as weak where its kappa is below {weak}.",
            measure=DESCRIPTIONS[labels[0].analysis.default].in_sentence,
            weak=numbers.coefficient(_WEAK_KAPPA, 2),
        ),
        interval_methods((label.interval for label in labels), findings.ratings),
    ]
    if total > len(labels):
        notes.append(
            _("These are the {listed} most used labels of {total}.", listed=len(labels), total=total)
        )
    return Table(_("Agreement on Each Label"), header, rows, joined(" ", notes), word_columns=(0, 6))


def label_figure(findings: Findings) -> ForestFigure | None:
    labels = _listed(findings)
    if len(labels) > MOST_DRAWN:
        return None
    marks = [mark(label.name, label.kappa, label.interval) for label in labels if label.kappa is not None]
    return forest(_("Kappa by label, with {interval}", interval=findings.interval_name), marks)


def set_disputes(findings: Findings) -> Table:
    """The subjects with the least agreement, and which of their labels are in dispute."""
    analysis, ratings = findings.analysis, findings.ratings
    assert ratings.sets is not None
    key = findings.reported if findings.reported in _ALPHAS else _ALPHAS[0]
    paired = np.flatnonzero(ratings.per_subject >= 2)
    agreement = analysis.subject_agreement(paired, key)
    worst = np.argsort(agreement.round(12), kind="stable")[: min(analysis.disputed, _MOST_DISPUTES)]
    shown = ratings.select(subjects=paired[worst])
    votes, choices = count_votes(shown), (*ratings.sets.labels, EMPTY_SET)
    rows: list[list[Text]] = []
    for name, voters, counts, share in zip(
        shown.subjects,
        shown.per_subject.tolist(),
        votes.dense.tolist(),
        agreement[worst].tolist(),
        strict=True,
    ):
        given = dict(zip(choices, counts, strict=True))
        agreed = [label for label, count in given.items() if count == voters]
        disputed = [
            f"{label} ({count:.0f}/{voters:.0f})" for label, count in given.items() if 0 < count < voters
        ]
        rows.append([name, "; ".join(agreed), "; ".join(disputed), numbers.percent(share)])
    header = [_("Subject"), _("Given by all"), _("Given by some"), _("Agreement")]
    return Table(
        _("Most disputed subjects"),
        header,
        rows,
        first_of(len(rows), analysis.disputed),
        word_columns=(0, 1, 2),
    )


def set_sentences(findings: Findings) -> list[Text]:
    """For the paragraph, after the result."""
    places, ratings = findings.options.places, float(findings.ratings.per_subject.sum())
    sentences: list[Text] = [
        _(
            "A rating held {mean} labels on average, "
            "and two ratings of a subject were the same set in {share} of cases.",
            mean=numbers.number(sum(label.uses for label in findings.analysis.labels) / ratings),
            share=numbers.percent(_exact(findings)),
        )
    ]
    for key, measure in _others(findings).items():
        value = numbers.coefficient(measure.estimate, places)
        if not findings.options.no_interval and measure.ci:
            value = span(value, ", ", _limits(findings, measure, places))
        sentences.append(
            _("For comparison, {measure} was {value}.", measure=DESCRIPTIONS[key].with_sources, value=value)
        )
    return [*sentences, *_label_sentences(findings)]


def _label_sentences(findings: Findings) -> list[Message]:
    listed = _listed(findings)
    ranked = sorted(
        (label for label in listed if label.kappa is not None), key=lambda label: label.kappa or 0
    )
    if len(ranked) < 2:
        return []
    kappas = [numbers.coefficient(label.kappa, findings.options.places) for label in ranked]
    spread = {
        "measure": DESCRIPTIONS[ranked[0].analysis.default].with_sources,
        "lowest": span(kappas[0], " (", ranked[0].name, ")"),
        "highest": span(kappas[-1], " (", ranked[-1].name, ")"),
    }
    if len(listed) < len(findings.analysis.labels):
        sentences = [
            _(
                "Among the {listed} most used labels, each taken as present or absent, "
                "{measure} ranged from {lowest} to {highest}.",
                listed=len(listed),
                **spread,
            )
        ]
    else:
        sentences = [
            _(
                "With each label taken as present or absent, {measure} ranged from {lowest} to {highest}.",
                **spread,
            )
        ]
    weak, limit = [label.name for label in ranked if _is_weak(label)], numbers.coefficient(_WEAK_KAPPA, 2)
    if len(weak) > _MOST_NAMED:
        sentences.append(
            ngettext(
                "It was below {limit} for {n} label.",
                "It was below {limit} for {n} labels.",
                len(weak),
                limit=limit,
            )
        )
    elif weak:
        sentences.append(_("It was below {limit} for: {labels}.", limit=limit, labels=weak))
    return sentences


def _listed(findings: Findings) -> list[Label]:
    labels = findings.analysis.labels
    commonest = set(sorted(labels, key=lambda label: -label.uses)[:_MOST_LISTED])
    return [label for label in labels if label in commonest]


def _is_weak(label: Label) -> bool:
    return label.kappa is not None and label.kappa < _WEAK_KAPPA


def _others(findings: Findings) -> dict[str, Measure]:
    """The alphas for sets that are defined and not the reported measure."""
    measures = {key: findings.analysis.measure(key) for key in _ALPHAS if key != findings.reported}
    return {key: measure for key, measure in measures.items() if measure.estimate is not None}


def _exact(findings: Findings) -> float | None:
    return findings.analysis.point("percent_agreement").estimate


def _limits(findings: Findings, measure: Measure, places: int | None) -> Text:
    return span(findings.interval_name, " ", numbers.limits(measure.ci, places)) if measure.ci else ""
