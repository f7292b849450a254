"""A study's design as unrounded data: the keys that it adds to a result, and its rows of the CSV file."""

from collections.abc import Iterator

from pycore.report.designs.study_design import StudyDesign
from pycore.stats.designs.breakdown import Breakdown, weighted
from pycore.stats.designs.comparisons import Contrast
from pycore.stats.designs.parts import WHOLE, Kind, Part
from pycore.stats.designs.reference import Correctness, Diagnosis
from pycore.stats.designs.shares import Share
from pycore.stats.results import Measure
from pycore.stats.views import Weighting
from pycore.study.records import Record, Row, drawn_for_parts, limits, result_record, result_rows

#: The key under which the results of each kind of part stand.
PART_KEYS: dict[Kind, str] = {
    "occasion": "occasions",
    "within": "within",
    "subgroup": "subgroups",
    "rater_group": "rater_groups",
}


def design_record(design: StudyDesign) -> Record:
    breakdown = design.breakdown
    parts, ratings = breakdown.parts, breakdown.parts.ratings
    assert parts.headline is not None
    drawn = drawn_for_parts(sum(len(parts.measurable(kind)) for kind in PART_KEYS))

    def nested(part: Part) -> Record:
        judged = ratings.reference and part.kind in ("occasion", "subgroup", "rater_group")
        own = {"reference": reference_record(breakdown, part)} if judged else {}
        return result_record(design.findings(part), drawn) | own

    record: Record = {"design": {"headline": parts.headline.kind, "name": parts.headline.name}}
    for kind, key in PART_KEYS.items():
        if parts.named(kind):
            record[key] = {part.name: nested(part) for part in parts.measurable(kind)}
    record |= {part.kind: nested(part) for part in parts.measurable("all_occasions")}
    optional = {
        "reference": reference_record(breakdown),
        "between_groups": between_records(breakdown),
        "comparisons": comparison_records(design),
    }
    return record | {key: found for key, found in optional.items() if found}


def reference_record(breakdown: Breakdown, part: Part = WHOLE) -> Record:
    standard, continuous = breakdown.parts.ratings.reference, breakdown.parts.ratings.continuous
    if standard is None:
        return {}
    against = breakdown.reference(part)

    def kappas(rater: str | None) -> Iterator[tuple[str, object]]:
        for weighting in breakdown.weightings if against.raters else ():
            kappa = breakdown.with_reference(part, rater, weighting).measure
            key = "lin_ccc" if continuous else weighted("kappa", weighting)
            yield from ((key, kappa.estimate), (f"{key}_ci", limits(kappa.ci)))

    figures = _scores if continuous else _labels
    raters = {name: figures(judged) | dict(kappas(name)) for name, judged in against.raters.items()}
    record = {"name": standard.name, "subjects": against.everyone.accuracy.subjects, "raters": raters}
    if continuous:
        return record
    return record | {
        "all_correct": against.everyone.accuracy.matched,
        "majority_correct": against.majority.accuracy.matched,
        "all": _labels(against.everyone) | dict(kappas(None)),
        "majority": _labels(against.majority),
    }


def between_records(breakdown: Breakdown) -> dict[str, Record]:
    """The unweighted kappa stands first, or for scores the only one, and the weighted ones inside it."""

    def figures(first: Part, second: Part, weighting: Weighting) -> Record:
        gaps = breakdown.gaps(first, second, weighting)
        return _measure(breakdown.between(first, second, weighting).measure) | {
            "gap": {group.name: _contrast(gap) for group, gap in gaps.items()}
        }

    leading, *others = breakdown.weightings
    return {
        f"{first.name}|{second.name}": figures(first, second, leading)
        | {weighting: figures(first, second, weighting) for weighting in others}
        for first, second in breakdown.group_pairs
    }


def comparison_records(design: StudyDesign) -> dict[str, Record]:
    records: dict[str, Record] = {}
    for first, second, difference in design.comparisons.compared:
        kind, names = PART_KEYS[first.kind], f"{first.name}|{second.name}"
        # Occasions and subgroups may both be called 1 and 2.
        key = f"{kind}:{names}" if names in records else names
        records[key] = {"of": kind} | _contrast(difference.contrast)
    return records


def design_rows(record: Record) -> Iterator[Row]:
    """An item says where its figures stand, as in "within: Anna" or "reference: Anna: benign"."""
    if "reference" in record:
        yield from _reference_rows(record["reference"])
    nested = {
        f"{key}: {name}": each for key in PART_KEYS.values() for name, each in record.get(key, {}).items()
    }
    if "all_occasions" in record:
        nested["all_occasions"] = record["all_occasions"]
    for place, result in nested.items():
        own = _reference_rows(result["reference"]) if "reference" in result else ()
        for measure, item, figures in (*result_rows(result), *own):
            yield measure, f"{place}: {item}" if item else place, figures
    for names, between in record.get("between_groups", {}).items():
        yield from _between_rows(names, between, "")
        for weighting in ("linear", "quadratic"):
            if weighting in between:
                yield from _between_rows(names, between[weighting], f"_{weighting}")
    for names, compared in record.get("comparisons", {}).items():
        yield _difference_row(f"{compared['measure']}_difference", f"{compared['of']}: {names}", compared)


def _measure(measure: Measure) -> Record:
    figures = {name: getattr(measure, name) for name in ("estimate", "reason", "subjects", "se")}
    return figures | {"ci": limits(measure.ci), "ci_method": measure.ci and measure.ci.method}


def _contrast(contrast: Contrast) -> Record:
    difference, se, ci, p = contrast.result or (None,) * 4
    return {
        "measure": contrast.key,
        "estimates": list(contrast.estimates),
        "difference": difference,
        "se": se,
        "ci": limits(ci),
        "ci_method": ci and ci.method,
        "p": p,
    }


def _share(name: str, share: Share) -> Record:
    return {name: share.estimate, f"{name}_ci": limits(share.ci)}


def _labels(judged: Correctness) -> Record:
    categories = {
        label: {
            key: value
            for name, share in shares._asdict().items()
            for key, value in _share(name, share).items()
        }
        for label, shares in judged.categories.items()
    }
    accuracy = judged.accuracy
    counts = {"subjects": accuracy.subjects, "correct": accuracy.matched}
    return counts | _share("accuracy", accuracy) | {"categories": categories}


def _scores(judged: Correctness) -> Record:
    mean, absolute = judged.errors
    return {"subjects": judged.accuracy.subjects, "mean_error": mean, "mean_absolute_error": absolute}


def _reference_rows(reference: Record) -> Iterator[Row]:
    panels = [(f"reference ({key})", reference[key]) for key in ("all", "majority") if key in reference]
    for item, judged in (
        *((f"reference: {name}", each) for name, each in reference["raters"].items()),
        *panels,
    ):
        for name, estimate in judged.items():
            if name not in ("subjects", "correct", "categories") and not name.endswith("_ci"):
                yield (
                    name,
                    item,
                    {"estimate": estimate, "ci": judged.get(f"{name}_ci"), "subjects": judged["subjects"]},
                )
        for label, shares in judged.get("categories", {}).items():
            for name in Diagnosis._fields:
                yield name, f"{item}: {label}", {"estimate": shares[name], "ci": shares[f"{name}_ci"]}


def _between_rows(names: str, kappa: Record, suffix: str) -> Iterator[Row]:
    yield f"between_groups{suffix}", names, kappa
    yield from (
        _difference_row(f"gap{suffix}", f"{names}: {group}", gap) for group, gap in kappa["gap"].items()
    )


def _difference_row(measure: str, item: str, compared: Record) -> Row:
    return measure, item, compared | {"estimate": compared["difference"]}
