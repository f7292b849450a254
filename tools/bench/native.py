"""pycore.analyze against the peer, and the command's start."""

import subprocess
import sys
from functools import partial

from pycore import analyze
from pycore.examples import example
from tools.bench import tables
from tools.bench.measuring import duration, medians, print_table, runs_wanted, timed
from tools.bench.peer import kappa_with_interval


def main(argv: list[str]) -> None:
    text = tables.wide(100_000, 10, 5)
    python = partial(subprocess.run, input=example("posts").encode(), stdout=subprocess.DEVNULL, check=True)
    work = {
        "ours": lambda: analyze(text).fleiss.ci,
        "peer": lambda: kappa_with_interval(text),
        "command": lambda: python([sys.executable, "-m", "pycore", "analyze", "-"]),
        "numpy": lambda: python([sys.executable, "-c", "import numpy"]),
    }
    trials = {"all": lambda: {name: timed(job) for name, job in work.items()}}
    seconds = medians(runs_wanted(argv, default=3), trials)["all"]
    ratio = seconds["peer"] / seconds["ours"]
    print_table(
        ["Natively", "Time", "For comparison"],
        [
            "`analyze` on 100,000 × 10, from text to the interval",
            duration(seconds["ours"]),
            f"the peer: {duration(seconds['peer'])}, {ratio:.0f}x as long (target: 50x)",
        ],
        [
            "`fleiss analyze` on the ten posts",
            duration(seconds["command"]),
            f"importing numpy alone: {duration(seconds['numpy'])}",
        ],
    )
