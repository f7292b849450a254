"""What needs a process of its own, or the tools."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="needs a process")


def test_the_estimate_needs_no_slow_import():
    code = """
import sys
from pycore.stats import Analysis
from tests.stats.tables import from_text
analysis = Analysis(from_text("a,a,b / b,b,b / a,b,_ / a,a,a"))
analysis.fleiss, analysis.categories, analysis.pairs, analysis.raters, analysis.disputes(5)
assert "numpy.random" not in sys.modules
analysis.measure("fleiss"), analysis.interval("light", "percentile")
assert "numpy.random" in sys.modules and "numpy.ma" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_the_coverage_simulation_prints_a_row_for_each_measure(capsys, monkeypatch):
    from tools.bench import coverage

    monkeypatch.setattr(coverage, "POPULATION", 2000)
    few = ["--designs", "3", "--studies", "10", "--measures", "gwet_ac1", "cohen"]
    assert coverage.main(["--table", "categories", *few]) == coverage.main(["--table", "clusters", *few]) == 0
    rows = [line for line in capsys.readouterr().out.splitlines() if line.startswith("| `")]
    assert len(rows) == 4
