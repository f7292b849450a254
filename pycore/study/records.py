"""Results as unrounded data: nested for JSON, and in rows for CSV."""

from collections.abc import Iterator
from typing import Any

from pycore.common.errors import InputError
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.report.raters import MOST_PAIRS
from pycore.report.text import plain
from pycore.stats.results import Interval, Measure, Pair
from pycore.study.study import Study
from pycore.version import __version__

Record = dict[str, Any]
_CSV_FIGURES = ("subjects", "se", "observed", "expected", "proportion", "se_null", "z", "p", "reason")


def study_record(study: Study) -> Record:
    language = study.settings.report.lang
    about = {
        "format": study.reading.layout.format,
        "reading_notes": [{"kind": note.kind, "text": note.message.say(language)} for note in study.notes],
        "settings": study.record(),
        "version": __version__,
    }
    if study.chosen:
        return _variable(study.findings()) | about
    variables = {
        name: {"problem": found.message.say(language)} if isinstance(found, InputError) else _variable(found)
        for name, found in study.codebook().items()
    }
    return {"variables": variables} | about


def study_rows(study: Study) -> Iterator[list[Any]]:
    record = study_record(study)
    about = [study.settings.interval.confidence, study.settings.interval.draws, study.settings.interval.seed]
    names = ("confidence", "draws", "seed", "version")
    yield ["variable", "measure", "item", "estimate", "ci_low", "ci_high", "ci_method", *_CSV_FIGURES, *names]
    for variable, results in record.get(
        "variables", {study.chosen.name if study.chosen else "": record}
    ).items():
        for measure, item, figures in _measures(results):
            estimate = [
                figures.get("estimate"),
                *(figures.get("ci") or (None, None)),
                figures.get("ci_method"),
            ]
            yield [variable, measure, item, *estimate, *map(figures.get, _CSV_FIGURES), *about, __version__]


def limits(interval: Interval | None) -> list[float | None] | None:
    return None if interval is None else [interval.low, interval.high]


def _measures(results: Record) -> Iterator[tuple[str, str, Record]]:
    if "problem" in results:
        yield "fleiss", "", {"reason": results["problem"]}
    for key, figures in results.items():
        if (
            isinstance(figures, dict)
            and "estimate" in figures
            and key not in ("categories", "pairs", "raters")
        ):
            yield key, "", figures
    for label, figures in results.get("categories", {}).items():
        yield "category_kappa", label, figures | {"estimate": figures["kappa"]}
    for names, figures in results.get("pairs", {}).items():
        for weights in ("", "_linear", "_quadratic"):
            if f"kappa{weights}" in figures:
                own = {name: figures[name + weights] for name in ("ci", "ci_method")}
                yield f"cohen{weights}", names, figures | own | {"estimate": figures[f"kappa{weights}"]}


def _variable(findings: Findings) -> Record:
    analysis, fleiss = findings.analysis, findings.analysis.fleiss
    record: Record = {
        "subjects_used": fleiss.subjects_used,
        "subjects_excluded": fleiss.subjects_excluded,
        "ratings_per_subject": fleiss.ratings_per_subject,
        "unanimous": fleiss.unanimous,
        "level": findings.ratings.level,
        "apa": plain(apa_line(findings), findings.options.lang),
        **{key: _measure(analysis.measure(key)) for key in analysis.keys},
    }
    record["fleiss"] |= {
        name: getattr(fleiss, name) for name in ("observed", "expected", "se_null", "z", "p", "se")
    }
    for method in ("percentile", "analytic"):
        interval = analysis.interval("fleiss", method) if findings.affords(method) else None
        record["fleiss"][f"ci_{method}"] = limits(interval)
    record["categories"] = {
        category.label: {name: value for name, value in category._asdict().items() if name != "label"}
        | _ci(interval)
        for category, interval in zip(analysis.categories, analysis.category_intervals, strict=True)
    }
    pairs = (
        map(analysis.pair_with_intervals, analysis.pairs)
        if len(analysis.pairs) <= MOST_PAIRS
        else analysis.pairs
    )
    record["pairs"] = {f"{pair.first}|{pair.second}": _pair(pair) for pair in pairs}
    record["pairs_reason"] = analysis.pairs_reason
    record["raters"] = {
        rater.name: {
            name: getattr(rater, name)
            for name in ("ratings", "kappa_without", "stands_apart", "seems_reversed")
        }
        for rater in analysis.raters
    }
    return record


def _ci(interval: Interval | None) -> Record:
    return {"ci": limits(interval), "ci_method": interval.method if interval else None}


def _measure(measure: Measure) -> Record:
    optional = {name: getattr(measure, name) for name in ("se", "observed", "expected", "p")}
    present = {name: value for name, value in optional.items() if value is not None}
    return (
        {"estimate": measure.estimate, "reason": measure.reason, "subjects": measure.subjects}
        | _ci(measure.ci)
        | present
    )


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
