"""What `analyze` returns. Each figure is computed when it is first asked for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from pycore.common.errors import InputError
from pycore.common.messages import Language
from pycore.report.choice import unsuited
from pycore.report.codebook import summary_sentence
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.report.text import plain
from pycore.stats import Analysis
from pycore.stats.results import Category, Fleiss, Interval, Measure, Pair
from pycore.study.study import Study

if TYPE_CHECKING:
    from pycore.stats.designs.parts import Kind, Part
    from pycore.stats.two_raters import TwoRaters

Limits = tuple[float | None, float]


class Reported(NamedTuple):
    #: Its key.
    measure: str
    estimate: float | None
    ci: Limits | None
    subjects: int


@dataclass(frozen=True)
class FleissKappa(Fleiss):
    """Fleiss' kappa with its test and intervals. Where it is undefined, `reason` says why."""

    _analysis: Analysis = field(repr=False, compare=False)

    @property
    def ci(self) -> Limits | None:
        return _limits(self._analysis.measure("fleiss").ci)

    @property
    def ci_percentile(self) -> Limits | None:
        return _limits(self._analysis.interval("fleiss", "percentile"))

    @property
    def ci_analytic(self) -> Limits | None:
        return _limits(self._analysis.interval("fleiss", "analytic"))


@dataclass(frozen=True, repr=False)
class Agreement(ABC):
    """The figures of one set of ratings: a whole table's, or those of a part of it."""

    _study: Study

    @property
    def reported(self) -> Reported:
        """What the APA line reports."""
        findings = self._findings(self._study)
        measure = findings.measure
        return Reported(findings.reported, measure.estimate, _limits(measure.ci), measure.subjects)

    @property
    def fleiss(self) -> FleissKappa:
        return FleissKappa(**vars(self._analysis.fleiss), _analysis=self._analysis)

    @property
    def subjects_used(self) -> int:
        return self._analysis.fleiss.subjects_used

    @property
    def subjects_excluded(self) -> int:
        return self._analysis.fleiss.subjects_excluded

    @property
    def ratings_per_subject(self) -> int:
        return self._analysis.fleiss.ratings_per_subject

    @property
    def unanimous(self) -> int:
        return self._analysis.fleiss.unanimous

    @property
    def clusters(self) -> int | None:
        return self._findings(self._study).sample.clusters or None

    @property
    def categories(self) -> Mapping[str, Category]:
        return {category.label: category for category in self._analysis.categories}

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return self._analysis.pairs

    @property
    def two_raters(self) -> "TwoRaters | None":
        return self._analysis.two_raters

    @property
    def labels(self) -> Mapping[str, "Agreement"]:
        """Where ratings are sets, the agreement on each label as present or absent."""
        from pycore.report.sets import label_findings

        def of_label(label: str, study: Study) -> Findings:
            return label_findings(self._findings(study))[label]

        findings = self._findings(self._study)
        labels = label_findings(findings) if findings.ratings.sets else {}
        return {label: _Nested(self._study, partial(of_label, label)) for label in labels}

    def measure(self, key: str) -> Measure:
        """Any measure by its key in `to_dict`, such as "krippendorff_nominal"."""
        findings = self._findings(self._study)
        chosen = self._study.changed(measure=key).settings.report
        if error := unsuited(Findings(findings.analysis, chosen)):
            raise error
        return findings.analysis.measure(key)

    def apa(self, lang: Language | None = None) -> str:
        study = self._in(lang)
        return plain(apa_line(self._findings(study)), study.settings.report.lang)

    def paragraph(self, lang: Language | None = None) -> str:
        from pycore.report.paragraph import paragraph

        study = self._in(lang)
        return plain(paragraph(self._findings(study)), study.settings.report.lang)

    def to_dict(self) -> dict[str, Any]:
        from pycore.study.records import result_record

        return result_record(self._findings(self._study))

    def __repr__(self) -> str:
        return f"<Result: {self.apa()}>"

    @abstractmethod
    def _findings(self, study: Study) -> Findings:
        """In this study, or in the same one in another language."""

    @property
    def _analysis(self) -> Analysis:
        return self._findings(self._study).analysis

    def _in(self, lang: Language | None) -> Study:
        return self._study.changed(lang=lang) if lang else self._study


@dataclass(frozen=True, repr=False)
class _Nested(Agreement):
    _find: Callable[[Study], Findings]

    def _findings(self, study: Study) -> Findings:
        return self._find(study)


@dataclass(frozen=True, repr=False)
class Result(Agreement):
    """The agreement in one table. With several variables, their figures are in `variables`."""

    @property
    def variables(self) -> Mapping[str, "Result | InputError"]:
        """Each variable's result, or what stands in its way. Empty for a single variable."""
        study = self._study
        if study.chosen:
            return {}
        return {
            variable.name: study.problem_of(variable) or Result(study.changed(variable=variable.name))
            for variable in study.reading.variables
        }

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader ignored, merged, took for missing or has doubts about."""
        return tuple(note.message.say(self._study.settings.report.lang) for note in self._study.notes)

    @property
    def occasions(self) -> Mapping[str, Agreement]:
        return self._parts("occasion")

    @property
    def within(self) -> Mapping[str, Agreement]:
        """Each rater's agreement with themself."""
        return self._parts("within")

    @property
    def all_occasions(self) -> Agreement | None:
        return self._parts("all_occasions").get("")

    @property
    def subgroups(self) -> Mapping[str, Agreement]:
        return self._parts("subgroup")

    @property
    def rater_groups(self) -> Mapping[str, Agreement]:
        return self._parts("rater_group")

    @property
    def reference(self) -> Mapping[str, Any]:
        """This and the next two are as in `to_dict`, and empty where the study has none."""
        from pycore.study.design_records import reference_record

        design = self._study.findings().design
        return reference_record(design.breakdown) if design else {}

    @property
    def between_groups(self) -> Mapping[str, Any]:
        from pycore.study.design_records import between_records

        design = self._study.findings().design
        return between_records(design.breakdown) if design else {}

    @property
    def comparisons(self) -> Mapping[str, Any]:
        from pycore.study.design_records import comparison_records

        design = self._study.findings().design
        return comparison_records(design) if design else {}

    def apa(self, lang: Language | None = None) -> str:
        """The APA line, or for several variables the sentence that gives their range."""
        study = self._in(lang)
        if study.chosen:
            return super().apa(lang)
        return plain(summary_sentence(study.codebook()), study.settings.report.lang)

    def to_dict(self) -> dict[str, Any]:
        from pycore.study.records import study_record

        return study_record(self._study)

    def export(self, kind: str, lang: Language | None = None) -> bytes:
        """A file's content: "docx", "md", "tex", "csv" or another kind that the command's `--to` takes."""
        from pycore.study.exports import export

        return export(self._in(lang), kind)

    def _repr_html_(self) -> str:
        from pycore.render.html import portable_html
        from pycore.study.exports import document

        return str(portable_html(document(self._study), self._study.settings.report.lang))

    def _findings(self, study: Study) -> Findings:
        return study.findings()

    def _parts(self, kind: "Kind") -> dict[str, Agreement]:
        design = self._study.findings().design
        parts = design.breakdown.parts.measurable(kind) if design else []
        return {part.name: _Nested(self._study, partial(_of_part, part)) for part in parts}


def _of_part(part: "Part", study: Study) -> Findings:
    design = study.findings().design
    assert design is not None
    return design.findings(part)


def _limits(interval: Interval | None) -> Limits | None:
    return None if interval is None else (interval.low, interval.high)
