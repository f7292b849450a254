"""The other measures of agreement, side by side."""

from collections import defaultdict

from pycore.common.messages import _
from pycore.report.document import Block, Paragraph, Table
from pycore.report.findings import Findings, Resampling
from pycore.report.measures import DESCRIPTIONS, REASONS
from pycore.report.methods import interval_method
from pycore.report.remarks import sparse_pairs
from pycore.report.text import Text, listed, sentences, span
from pycore.stats.results import Reason


def resamplings(findings: Findings) -> list[Resampling]:
    return findings.resamplings(*findings.analysis.keys)


def comparison(findings: Findings) -> list[Block]:
    """For the screen, with a line on when to use each."""
    rows = _rows(findings, None)
    hints = [DESCRIPTIONS[key].use for key in rows]
    table = Table("", _header(findings), list(rows.values()), _methods(findings), hints=hints)
    advice = _("Choose a measure by the design of your study, not by its size.")
    caution = sparse_pairs(findings) if "light" in rows else None
    return [Paragraph(advice), table, *filter(None, [caution]), *_missing(findings)]


def measures_table(findings: Findings) -> Table:
    """For a paper, with each measure's source."""
    rows = [
        [*cells, DESCRIPTIONS[key].sources] for key, cells in _rows(findings, findings.options.places).items()
    ]
    header = [*_header(findings), _("Source")]
    return Table(
        _("Measures of Inter-Rater Agreement"), header, rows, _methods(findings), word_columns=(0, 4)
    )


def _header(findings: Findings) -> list[Text]:
    return [_("Measure"), _("Estimate"), findings.interval_name, findings.nouns.subjects_header]


def _rows(findings: Findings, places: int | None) -> dict[str, list[Text]]:
    """The reported measure first."""
    rows: dict[str, list[Text]] = {}
    for key in dict.fromkeys((findings.reported, *findings.analysis.keys)):
        description, measure = DESCRIPTIONS[key], findings.analysis.measure(key)
        own = places and (findings.places if key == findings.reported else places)
        if measure.estimate is not None:
            figures = description.printed(measure.estimate, own), description.limits(measure.ci, own)
            rows[key] = [description.symbol, *figures, measure.subjects]
    return rows


def _methods(findings: Findings) -> Text:
    analysis = findings.analysis
    intervals = {key: interval for key in analysis.keys if (interval := analysis.measure(key).ci)}
    users = defaultdict(list)
    for key, interval in intervals.items():
        users[interval.method].append(key)
    found: list[Text] = []
    for keys in sorted(users.values(), key=len, reverse=True):
        how = interval_method(intervals[keys[0]], findings.ratings)
        if found:
            names = [DESCRIPTIONS[key].symbol for key in keys]
            found.append(_("Those for {measures} were obtained {how}.", measures=listed(names), how=how))
        else:
            found.append(_("Intervals were obtained {how}.", how=how))
    if findings.ratings.sets:
        found.append(_("The measures without a distance count only identical sets as agreeing."))
    return sentences(*found)


def _missing(findings: Findings) -> list[Paragraph]:
    by_reason: dict[Reason, list[Text]] = defaultdict(list)
    for key in findings.analysis.keys:
        if reason := findings.analysis.point(key).reason:
            by_reason[reason].append(DESCRIPTIONS[key].symbol)
    return [
        Paragraph(
            span(_("Not available because {reason}: {measures}.", reason=REASONS[reason], measures=names)),
            "aside",
        )
        for reason, names in by_reason.items()
    ]
