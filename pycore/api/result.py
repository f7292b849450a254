"""What `analyze` returns. Each figure is computed when it is first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pycore.common.errors import InputError
from pycore.common.messages import Language
from pycore.report.codebook import summary_sentence
from pycore.report.line import apa_line
from pycore.report.text import plain
from pycore.stats import Analysis
from pycore.stats.results import Category, Fleiss, Interval, Measure, Pair
from pycore.study.study import Study

Limits = tuple[float | None, float]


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
class Result:
    """The agreement in one table. With several variables, their figures are in `variables`."""

    _study: Study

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
    def categories(self) -> Mapping[str, Category]:
        return {category.label: category for category in self._analysis.categories}

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return self._analysis.pairs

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

    def measure(self, key: str) -> Measure:
        """Any measure by its key in `to_dict`, such as "krippendorff_nominal"."""
        self._study.changed(measure=key).check_choices()
        return self._analysis.measure(key)

    def apa(self, lang: Language | None = None) -> str:
        """The APA line, or for several variables the sentence that gives their range."""
        study = self._in(lang)
        text = apa_line(study.findings()) if study.chosen else summary_sentence(study.codebook())
        return plain(text, study.settings.report.lang)

    def paragraph(self, lang: Language | None = None) -> str:
        from pycore.report.paragraph import paragraph

        study = self._in(lang)
        return plain(paragraph(study.findings()), study.settings.report.lang)

    def to_dict(self) -> dict[str, Any]:
        from pycore.study.records import study_record

        return study_record(self._study)

    def export(self, kind: str, lang: Language | None = None) -> bytes:
        """A file's content: "docx", "md", "tex", "csv" or another kind that the command's `--to` takes."""
        from pycore.study.exports import export

        return export(self._in(lang), kind)

    def __repr__(self) -> str:
        return f"<Result: {self.apa()}>"

    def _repr_html_(self) -> str:
        from pycore.render.html import portable_html
        from pycore.study.exports import document

        return str(portable_html(document(self._study), self._study.settings.report.lang))

    @property
    def _analysis(self) -> Analysis:
        return self._study.findings().analysis

    def _in(self, lang: Language | None) -> Study:
        return self._study.changed(lang=lang) if lang else self._study


def _limits(interval: Interval | None) -> Limits | None:
    return None if interval is None else (interval.low, interval.high)
