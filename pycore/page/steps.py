"""Long work in short steps, each of which yields the fraction that is done."""

from collections.abc import Iterator, Sequence

from pycore.report.findings import Findings, Resampling


def resampled(wanted: Sequence[Resampling]) -> Iterator[float]:
    for done, (analysis, measure, method) in enumerate(wanted):
        for fraction in analysis.resampling(measure, method):
            yield (done + fraction) / len(wanted)


def for_result(findings: Findings) -> Iterator[float]:
    wanted = findings.resamplings(findings.reported)
    if findings.ratings.sets:
        from pycore.report import sets

        wanted += sets.resamplings(findings)
    yield from resampled(wanted)
    if findings.design:
        yield from findings.design.steps(summary_only=True)


def for_write_up(findings: Findings) -> Iterator[float]:
    for part in (for_categories, for_pairs, for_design):
        yield from part(findings)


def for_categories(findings: Findings) -> Iterator[float]:
    if findings.categories:
        yield from findings.categories.resampling()


def for_pairs(findings: Findings) -> Iterator[float]:
    from pycore.report.raters import weakest_pairs

    if findings.analysis.pairs:
        yield from findings.analysis.resampling_pairs(weakest_pairs(findings.analysis.pairs))


def for_design(findings: Findings) -> Iterator[float]:
    if findings.design:
        yield from findings.design.steps()


def for_report(findings: Findings) -> Iterator[float]:
    yield from resampled(findings.resamplings(*findings.analysis.keys))
    yield from for_write_up(findings)
