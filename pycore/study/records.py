"""Results as unrounded data: nested for JSON, and in rows for CSV."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from pycore.common.errors import InputError
from pycore.report.figures import MOST_DRAWN
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.report.tables import MOST_PAIRS
from pycore.report.text import plain
from pycore.stats import MEASURES
from pycore.stats.results import Interval, Measure, Pair
from pycore.study.study import Study
from pycore.version import __version__

if TYPE_CHECKING:
    from pycore.stats.two_raters import TwoRaters

Record = dict[str, Any]
#: A measure, the item that it is about, and its figures.
Row = tuple[str, str, Record]
#: Which figures get intervals: all, the measures and the categories, or the reported measure alone.
Drawn = Literal["all", "measures", "reported"]

_MOST_PARTS_DRAWN = 12
_TESTS = ("f", "df1", "df2", "chi2", "df")
_CSV_FIGURES = ("subjects", "se", "observed", "expected", "proportion", "se_null", "z", "p", "reason")
_OPTIONAL_FIGURES = ("se", "observed", "expected")
_TEST_FIGURES = {None: (), "z": ("se_null", "z", "p"), "f": (*_TESTS[:3], "p"), "chi2": (*_TESTS[3:], "p")}
_INDICES = ("pabak", "prevalence_index", "bias_index")


def study_record(study: Study) -> Record:
    language = study.settings.report.lang
    about = {
        "format": study.reading.layout.format,
        "reading_notes": [{"kind": note.kind, "text": note.message.say(language)} for note in study.notes],
        "settings": study.record(),
        "version": __version__,
    }
    if study.chosen:
        return result_record(study.findings()) | about
    variables = {
        name: {"problem": found.message.say(language)}
        if isinstance(found, InputError)
        else result_record(found)
        for name, found in study.codebook().items()
    }
    return {"variables": variables} | about


def study_rows(study: Study) -> Iterator[list[Any]]:
    record, options = study_record(study), study.settings.interval
    about = {
        "confidence": options.confidence,
        "draws": options.draws,
        "seed": options.seed,
        "version": __version__,
    }
    columns = ("estimate", "ci_low", "ci_high", "ci_method", *_CSV_FIGURES, *about, *_TESTS)
    yield ["variable", "measure", "item", *columns]
    variables = {study.chosen.name: record} if study.chosen else record["variables"]
    for variable, result in variables.items():
        for measure, item, figures in result_rows(result):
            low, high = figures.get("ci") or (None, None)
            cells = figures | about | {"ci_low": low, "ci_high": high}
            yield [variable, measure, item, *map(cells.get, columns)]


def drawn_for_parts(count: int) -> Drawn:
    """Each nested result multiplies the cost of the draws."""
    return "measures" if count <= _MOST_PARTS_DRAWN else "reported"


def result_record(findings: Findings, drawn: Drawn = "all") -> Record:
    """Every figure of one analysis. A study's parts and labels each nest one."""
    analysis, fleiss, reported = findings.analysis, findings.analysis.fleiss, findings.measure
    figures = analysis.point if drawn == "reported" else analysis.measure
    record: Record = {
        "reported": {
            "measure": findings.reported,
            "estimate": reported.estimate,
            "ci": limits(reported.ci),
            "subjects": reported.subjects,
        },
        "subjects_used": fleiss.subjects_used,
        "subjects_excluded": fleiss.subjects_excluded,
        "ratings_per_subject": fleiss.ratings_per_subject,
        "unanimous": fleiss.unanimous,
        "level": findings.ratings.level,
        "apa": plain(apa_line(findings), findings.options.lang),
        **{
            key: _measure(key, reported if key == findings.reported else figures(key))
            for key in analysis.keys
        },
    }
    record["fleiss"] |= {name: getattr(fleiss, name) for name in _OPTIONAL_FIGURES}
    resampled = drawn == "all" and findings.affords("fleiss", "percentile")
    record["fleiss"]["ci_percentile"] = (
        limits(analysis.interval("fleiss", "percentile")) if resampled else None
    )
    record["fleiss"]["ci_analytic"] = limits(analysis.interval("fleiss", "analytic"))
    record |= _breakdowns(findings, drawn)
    if analysis.two_raters:
        record["two_raters"] = _two_raters(analysis.two_raters, findings.ratings.categories)
    if findings.ratings.cluster:
        record["clusters"] = findings.sample.clusters
    if findings.ratings.sets:
        from pycore.report.sets import label_findings

        parts = label_findings(findings)
        each = drawn_for_parts(len(parts)) if drawn == "all" else "reported"
        record["labels"] = {label: result_record(part, each) for label, part in parts.items()}
    if findings.design:
        from pycore.study.design_records import design_record

        record |= design_record(findings.design)
    return record


def result_rows(result: Record) -> Iterator[Row]:
    if "problem" in result:
        yield "reported", "", {"reason": result["problem"]}
        return
    yield from ((key, "", figures) for key, figures in result.items() if key in MEASURES)
    reported = result["reported"]["measure"]
    yield "reported", reported, result[reported]
    for label, figures in result["categories"].items():
        yield "category_kappa", label, figures | {"estimate": figures["kappa"]}
        yield "specific_agreement", label, {"estimate": figures["specific_agreement"]}
    for names, figures in result["pairs"].items():
        for weights in ("", "_linear", "_quadratic"):
            if f"kappa{weights}" in figures:
                own = {name: figures[name + weights] for name in ("ci", "ci_method")}
                yield f"cohen{weights}", names, figures | own | {"estimate": figures[f"kappa{weights}"]}
    if "two_raters" in result:
        yield from _two_rater_rows(result["two_raters"])
    for label, nested in result.get("labels", {}).items():
        for measure, item, figures in result_rows(nested):
            yield measure, f"labels: {label}: {item}" if item else f"labels: {label}", figures
    if "design" in result:
        from pycore.study.design_records import design_rows

        yield from design_rows(result)


def limits(interval: Interval | None) -> list[float | None] | None:
    return None if interval is None else [interval.low, interval.high]


def _ci(interval: Interval | None) -> Record:
    return {"ci": limits(interval), "ci_method": interval.method if interval else None}


def _measure(key: str, measure: Measure) -> Record:
    return {
        "estimate": measure.estimate,
        "reason": measure.reason,
        "subjects": measure.subjects,
        **_ci(measure.ci),
        **{name: value for name in _OPTIONAL_FIGURES if (value := getattr(measure, name)) is not None},
        **{name: getattr(measure, name) for name in _TEST_FIGURES[MEASURES[key].test]},
    }


def _breakdowns(findings: Findings, drawn: Drawn) -> Record:
    analysis = findings.analysis
    intervals = [None] * len(analysis.categories) if drawn == "reported" else analysis.category_intervals
    categories = {
        category.label: {name: value for name, value in category._asdict().items() if name != "label"}
        | _ci(interval)
        for category, interval in zip(analysis.categories, intervals, strict=True)
    }
    are_drawn = drawn == "all" and len(analysis.pairs) <= MOST_PAIRS
    pairs = map(analysis.pair_with_intervals, analysis.pairs) if are_drawn else analysis.pairs
    of_rater = ("ratings", "kappa_without", "stands_apart", "seems_reversed")
    return {
        "categories": categories,
        "pairs": {f"{pair.first}|{pair.second}": _pair(pair) for pair in pairs},
        "pairs_reason": analysis.pairs_reason,
        "raters": {
            rater.name: {name: getattr(rater, name) for name in of_rater} for rater in analysis.raters
        },
    }


def _pair(pair: Pair) -> Record:
    record: Record = {
        "subjects": pair.kappa.subjects,
        "observed": pair.agreement,
        "reason": pair.kappa.reason,
    }
    for weights, kappa in (
        ("", pair.kappa),
        ("_linear", pair.kappa_linear),
        ("_quadratic", pair.kappa_quadratic),
    ):
        if kappa:
            figures = {"kappa": kappa.estimate} | _ci(kappa.ci)
            record |= {name + weights: value for name, value in figures.items()}
    return record


def _two_raters(two: "TwoRaters", labels: tuple[str, ...]) -> Record:
    record: Record = {"raters": list(two.names), "subjects": two.subjects}
    if two.table is not None:
        # A large table is mostly empty, so it lists only its filled cells.
        is_whole = len(labels) <= MOST_DRAWN
        record["table"] = {
            first: {labels[at]: int(row[at]) for at in (range(len(row)) if is_whole else row.nonzero()[0])}
            for first, row in zip(labels, two.table, strict=True)
        }
        record["symmetry"] = two.symmetry and two.symmetry._asdict()
    if two.pabak is not None:
        record |= {name: getattr(two, name) for name in (*_INDICES, "mcnemar_exact_p")}
    if spread := two.bland_altman:
        record["lin_ccc"] = two.lin_ccc
        record["bland_altman"] = {"bias": spread.bias, "sd": spread.sd, "limits": list(spread.limits)}
    return record


def _two_rater_rows(two: Record) -> Iterator[Row]:
    def row(measure: str, item: str = "", **figures: object) -> Row:
        return measure, item, {"subjects": two["subjects"], **figures}

    for first, cells in two.get("table", {}).items():
        yield from (
            row("cross_table", f"{first}|{second}", estimate=count) for second, count in cells.items()
        )
    if symmetry := two.get("symmetry"):
        yield row("symmetry", chi2=symmetry["statistic"], df=symmetry["df"], p=symmetry["p"])
    if "mcnemar_exact_p" in two:
        yield row("mcnemar_exact", p=two["mcnemar_exact_p"])
    yield from (row(name, estimate=two[name]) for name in (*_INDICES, "lin_ccc") if name in two)
    if spread := two.get("bland_altman"):
        figures = zip(
            ("bias", "lower_limit", "upper_limit"), (spread["bias"], *spread["limits"]), strict=True
        )
        yield from (row("bland_altman", item, estimate=value) for item, value in figures)
