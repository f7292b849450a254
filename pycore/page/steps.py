"""Long work in short steps, each of which yields the fraction that is done."""

from collections.abc import Iterator, Sequence

from pycore.report.findings import Findings, Resampling


def resampled(wanted: Sequence[Resampling]) -> Iterator[float]:
    for done, (analysis, measure, method) in enumerate(wanted):
        for fraction in analysis.resampling(measure, method):
            yield (done + fraction) / len(wanted)


def design_steps(findings: Findings, *, summary_only: bool = False) -> Iterator[float]:
    if findings.design:
        yield from findings.design.steps(summary_only=summary_only)
