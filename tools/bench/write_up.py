"""What words, tables and files cost once the figures are known."""

from functools import partial

from pycore.api.analyze import open_study
from pycore.study.exports import export
from pycore.study.study import Study
from tools.bench.measuring import duration, medians, print_table, runs_wanted, timed
from tools.bench.tables import codes, wide

_KINDS = ("json", "docx", "tex")
_VARIABLES, _CODERS = 120, ("Ann", "Ben", "Cy")


def main(argv: list[str]) -> None:
    tables = {
        "200 subjects, 5 raters": wide(200, 5, 4),
        "20,000 subjects, 2 raters": wide(20_000, 2, 12),
        f"A codebook of {_VARIABLES} variables": _codebook(),
    }
    studies = {
        name: open_study(table, {"interval": "analytic", "draws": 200}) for name, table in tables.items()
    }
    for study in studies.values():
        _write(study)
    found = medians(runs_wanted(argv, 5), {name: partial(_write, study) for name, study in studies.items()})
    print_table(
        ["Writing up", *_KINDS], *([name, *map(duration, times.values())] for name, times in found.items())
    )


def _write(study: Study) -> dict[str, float]:
    return {kind: timed(export, study, kind) for kind in _KINDS}


def _codebook() -> dict[str, list[str]]:
    return {
        f"{coder}_item{variable}": [f"code{code}" for code in column]
        for variable in range(_VARIABLES)
        for coder, column in zip(_CODERS, codes(200, len(_CODERS), 3, variable).T, strict=True)
    }
