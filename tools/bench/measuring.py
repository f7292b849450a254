"""Interleaved runs, their medians, and the table that reports them."""

import argparse
import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median

Trial = Callable[[], Mapping[str, float]]


def runs_wanted(argv: Sequence[str], default: int) -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=default, help="how many runs each median is taken over")
    return int(parser.parse_args(argv).runs)


def medians(runs: int, trials: Mapping[str, Trial]) -> dict[str, dict[str, float]]:
    """The median of each figure that each trial returns. They take turns, so noise falls on all alike."""
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(runs)]
    return {
        name: {figure: median(each[name][figure] for each in rounds) for figure in figures}
        for name, figures in rounds[0].items()
    }


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.2 else f"{seconds * 1000:.0f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.{0 if size >= 1e8 else 1}f} MB"


def print_table(header: Sequence[str], *rows: Sequence[str]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
