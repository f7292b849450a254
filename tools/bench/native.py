"""The API and the command against pandas with irrCAC, each in a new process, from a file."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pycore.examples import example
from tools.bench import tables
from tools.bench.measuring import duration, medians, print_table, runs_wanted

_SCRIPT = """
import sys, time
{imports}
path, times = sys.argv[1], []
for _ in range(2):
    start = time.perf_counter()
    {work}
    times.append(time.perf_counter() - start)
print(*times)
"""
_IMPORTS = {
    "ours": "from pycore import analyze; from pycore.cli.main import main",
    "peer": "from tools.bench.peer import analytic_kappa, five_coefficients",
}
_SPANS = ("Whole process", "First call", "Second call")


class Job(NamedTuple):
    table: str
    ours: str
    peer: str
    runs: int = 3


def main(argv: list[str]) -> None:
    kappa = partial(Job, ours="analyze(path).fleiss.ci", peer="analytic_kappa(path)")
    jobs = {
        "Kappa and interval, 120,000 × 9, words": kappa(tables.survey(120_000, 9, tables.DIAGNOSES)),
        "The same with numbers": kappa(tables.survey(120_000, 9, "12345")),
        "The same with 3% missing": kappa(tables.survey(120_000, 9, "12345", missing=0.03)),
        "`--json`, 120 variables × 220 × 3": Job(
            tables.codebook(120, 220, 3),
            "assert not main(['analyze', path, '--json'])",
            "five_coefficients(path)",
            runs=1,
        ),
        "`--json`, 50 ordinal variables × 300 × 10": Job(
            tables.codebook(50, 300, 10),
            "assert not main(['analyze', path, '--json', '--level', 'ordinal'])",
            "five_coefficients(path, 'quadratic')",
            runs=1,
        ),
        "The command on the ten posts": Job(
            example("posts"), "assert not main(['analyze', path])", "analytic_kappa(path)"
        ),
    }
    print_table(
        ["Ours / the peer", *_SPANS],
        *([name, *_compared(job, runs_wanted(argv, job.runs))] for name, job in jobs.items()),
    )


def _compared(job: Job, runs: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ratings.csv")
        path.write_text(job.table.replace("\t", ","), encoding="utf-8")
        trials = {side: partial(_in_new_process, side, getattr(job, side), path) for side in _IMPORTS}
        ours, peer = medians(runs, trials).values()
    return [f"{duration(ours[it])} / {duration(peer[it])}, {peer[it] / ours[it]:.1f}x" for it in _SPANS]


def _in_new_process(side: str, work: str, path: Path) -> dict[str, float]:
    script, start = _SCRIPT.format(imports=_IMPORTS[side], work=work), time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-c", script, path])
    first, second = map(float, printed.split()[-2:])
    return dict(zip(_SPANS, (time.perf_counter() - start - second, first, second), strict=True))
