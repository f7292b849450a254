"""The reader's scorecard: simulated studies with known truth, as right, asked, refused and wrong."""

import argparse
import re
from collections import Counter
from pathlib import Path
from random import Random
from typing import get_args

from pycore.reading import File
from tools.bench.measuring import print_table
from tools.bench.reading import cells, exports, joins, ordinary, tables
from tools.bench.reading.judging import Case, Verdict, judge

GROUPS = {"Ordinary": ordinary.KINDS, "Hard": tables.KINDS | cells.KINDS | joins.KINDS | exports.KINDS}
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--studies", type=int, default=50, help="how many of each kind")
    parser.add_argument("--only", default="", help="a pattern that a kind's name must match")
    parser.add_argument("--seed", default="", help="any text, for other studies")
    parser.add_argument("--keep", type=Path, help="a folder for the studies that are not read right at once")
    options = parser.parse_args(argv)
    for group, kinds in GROUPS.items():
        tallies: dict[str, Counter[Verdict]] = {}
        for kind in filter(re.compile(options.only).search, kinds):
            tallies[kind] = Counter()
            for number in range(options.studies):
                case = kinds[kind](Random(f"{options.seed}{kind}{number}"))
                verdict, detail = judge(case)
                tallies[kind][verdict] += 1
                if options.keep and verdict != "right":
                    _keep(case, detail, options.keep / verdict / f"{kind}-{number}")
        if total := sum(tallies.values(), Counter()):
            print_table(
                [f"{group} tables", *map(str.capitalize, VERDICTS)],
                *(
                    [kind.replace("_", " "), *(str(tally[it]) for it in VERDICTS)]
                    for kind, tally in tallies.items()
                ),
                [f"All {total.total():,}", *(f"{total[it] / total.total():.2%}" for it in VERDICTS)],
            )


def _keep(case: Case, detail: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "verdict").write_text(detail + "\n", "utf-8")
    is_files = isinstance(case.source, list) and isinstance(case.source[0], File)
    for file in case.source if is_files else [File("table.txt", str(case.source).encode())]:
        (folder / file.name).write_bytes(file.content)
