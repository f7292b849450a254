"""Imports point one way."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAY_IMPORT = {
    "common": set(),
    "reading": {"common"},
    "stats": {"common"},
    "report": {"common", "version", "stats", "reading"},
    "render": {"common", "version", "report"},
    "study": {"common", "version", "reading", "stats", "report", "render"},
}


def imports(paths):
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_before_it(layer):
    used = {name[1] for name in imports((ROOT / "pycore" / layer).rglob("*.py")) if name[0] == "pycore"}
    assert used
    assert used <= MAY_IMPORT[layer] | {layer}


def test_the_core_knows_nothing_of_the_browser_or_of_its_test_oracles():
    used = {name[0] for name in imports((ROOT / "pycore").rglob("*.py"))}
    assert "numpy" in used
    assert not used & {"pyscript", "js", "pyodide", "pandas", "scipy", "tools"}


def test_the_statistics_hold_no_prose():
    used = {tuple(name[1:3]) for name in imports((ROOT / "pycore" / "stats").rglob("*.py"))}
    assert ("common", "ratings") in used
    assert not used & {("common", "messages"), ("common", "errors")}
