"""The core on the page's own Python, whose integers have 32 bits, and on the very bundles that ship."""

import marshal
from importlib.util import find_spec
from pathlib import Path

import pytest

from tools import wasm
from tools.bench.tables import DIAGNOSES, survey
from tools.paths import ROOT, WEB
from tools.site.bundles import files_in, make_bundles
from tools.site.library import third_party_files
from tools.site.stand_ins import DEFERRED

CORE_TESTS = ["tests/reading", "tests/stats", "tests/report"]
#: These vary words and layouts over small tables, so 32-bit integers add nothing to them but time.
NATIVE_ONLY = [
    "tests/reading/test_scorecard.py",
    "tests/reading/test_weights.py",
    "tests/reading/test_forms.py",
    "tests/reading/test_published_shapes.py",
    "tests/reading/test_what_columns_mean.py",
    "tests/report/test_consensus.py",
    "tests/report/test_session.py",
]


@pytest.fixture(scope="module")
def bundles():
    return make_bundles()


@pytest.fixture(scope="module")
def pytest_on_wasm(bundles):
    sources = third_party_files()
    for package in ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "py"):
        origin = Path(find_spec(package).origin)
        top = origin.parent if origin.name == "__init__.py" else origin
        sources |= {
            path.relative_to(top.parent).as_posix(): path.read_bytes()
            for path in [origin, *top.rglob("*.py")]
        }
    for path in [ROOT / "pyproject.toml", *ROOT.glob("tests/**/*.*")]:
        if path.is_file() and path.suffix != ".pyc":
            sources[f"/checkout/{path.relative_to(ROOT).as_posix()}"] = path.read_bytes()

    def run(*arguments, extra_files=None):
        """pytest's exit status, and the modules that pycore needed but the site lacks."""
        return marshal.loads(
            wasm.run("run_tests.py", (sources | (extra_files or {}), arguments), bundles=bundles)
        )

    return run


def modules_after(code, bundles):
    return set(marshal.loads(wasm.run("trace_imports.py", code, bundles=bundles)))


def test_the_core_passes_its_tests(pytest_on_wasm):
    left_out = (f"--ignore={path}" for path in NATIVE_ONLY)
    assert pytest_on_wasm(*CORE_TESTS, *left_out) == (pytest.ExitCode.OK, [])


def test_a_module_that_does_not_ship_would_be_noticed(pytest_on_wasm):
    test = b"def test_it(): exec(compile('import pdb', 'pycore/x.py', 'exec'), {'__name__': 'pycore.x'})"
    outcome = pytest_on_wasm("test_it.py", extra_files={"/checkout/test_it.py": test})
    assert outcome == (pytest.ExitCode.OK, ["pdb"])


def test_memory_stays_flat_over_large_pastes(bundles):
    code = f"""
from types import SimpleNamespace
from pyodide.ffi import to_js
from pyodide_js import _module
page = SimpleNamespace(answer=lambda request, attachments: answer(request, to_js(attachments)))
sizes = []
for _ in range(16):
    assert paste(page, {survey(20_000, 9, DIAGNOSES)!r})["state"] == "done"
    sizes.append(_module.HEAP8.length)
# Memory grows by a fifth at a time, which its gaps alone may call for once.
assert sizes[-1] < 1.3 * sizes[1], sizes
"""
    modules_after((WEB / "worker.py").read_text(encoding="utf-8") + code, bundles)


def test_every_feature_runs_on_the_bundles_alone(bundles):
    imported = modules_after("from pycore.page.exercise import everything; everything()", bundles)
    assert "pycore.render.word" in imported


def test_the_first_result_needs_neither_file_readers_nor_exports(bundles):
    first = files_in(bundles["first"])
    assert "pycore/page/session.pyc" in first
    late = (
        "python_calamine/",
        "chardet/",
        "pycore/render/word",
        "asyncio/base_events",
        "numpy/ma/",
    )
    assert [path for path in first if path.startswith(late)] == []


def test_deferred_modules_become_the_real_ones(bundles):
    code = """
import asyncio, ctypes, pickle, platform, secrets, traceback, _colorize
import numpy as np
assert np.allclose(np.polyfit([0, 1, 2], [1, 3, 5], 1), [2, 1])  # through a forwarding function
assert np.linalg.det(2 * np.eye(2)) == 4
assert np.random.RandomState(0).randint(10) == 5
assert pickle.loads(pickle.dumps([1])) == [1]
assert platform.python_implementation() == "CPython"
assert ctypes.sizeof(ctypes.c_void_p) == 4
assert secrets.randbits(1) in (0, 1)
assert not asyncio.isfuture(1)
assert traceback.format_exception(ValueError("x")) == ["ValueError: x\\n"]
"""
    # PyScript's own package runs only in a browser.
    assert {f"{name}:real" for name in DEFERRED if name != "pyscript"} <= modules_after(code, bundles)
