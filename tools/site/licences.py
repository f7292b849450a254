"""Writes licences.txt: how to cite the calculator, and the terms of all that the site redistributes."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from pycore.version import __version__
from tools.paths import NODE_MODULES, PYODIDE, ROOT, WEB, WHEELS

_INTRODUCTION = """\
Fleiss' kappa calculator, version {version}

To cite it: Fleiss' kappa calculator (Version {version}) [Computer software].
Add the address at which you used it.

The calculator is free software under the MIT licence. It runs on other free software, whose terms follow.

Pyodide {pyodide} is under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide/tree/{pyodide}. It contains CPython, whose own incorporated software is
acknowledged at https://docs.python.org/3/license.html, and was compiled with Emscripten. It also contains
SQLite and liblzma, whose terms ask for no notice.

Changes made for this site: JavaScript is bundled and minified, without PyScript's plugins. Symbols that the
site does not use are taken out of Pyodide's WebAssembly and its script, and its indirect calls go through
shared functions, by tools/wasm/symbols.py and calls.py of the calculator's source.
Python modules are compiled to bytecode without docstrings, and unused ones are left out.
A few modules of CPython, Pyodide, PyScript and NumPy are loaded late or replaced by short stand-ins,
which tools/site/stand_ins.py lists.
"""


def licences() -> str:
    sections = [("Fleiss' kappa calculator", _text(ROOT / "LICENSE")), *_runtime(), *_npm(), *_wheels()]
    # Identical terms are printed once, under all the names that share them.
    holders: dict[str, list[str]] = {}
    for name, terms in sections:
        holders.setdefault(terms.strip("\n"), []).append(name)
    rule = "=" * 80
    introduction = _INTRODUCTION.format(version=__version__, pyodide=_package(PYODIDE)["version"])
    return introduction + "".join(
        "\n".join(["", rule, *names, rule, "", terms, ""]) for terms, names in holders.items()
    )


def _runtime() -> Iterator[tuple[str, str]]:
    """Pyodide's npm package has no licence files, so those of its parts are kept in web/licences."""
    for path in sorted((WEB / "licences").iterdir(), key=lambda path: path.name.lower()):
        yield path.stem, _text(path)


def _npm() -> Iterator[tuple[str, str]]:
    """PyScript, and the packages that are bundled into it."""
    names = ["@pyscript/core"]
    for name in names:
        package = _package(NODE_MODULES / name)
        names += [needed for needed in package.get("dependencies", ()) if needed not in names]
        files = sorted((NODE_MODULES / name).glob("LICEN[SC]E*"))
        terms = (
            _text(files[0]) if files else f"By {package['author']}, under the {package['license']} licence."
        )
        yield f"{name} {package['version']}", terms


def _wheels() -> Iterator[tuple[str, str]]:
    for wheel in sorted(WHEELS.glob("*.whl")):
        name = " ".join(wheel.name.split("-")[:2])
        with zipfile.ZipFile(wheel) as opened:
            for path in opened.namelist():
                if ".dist-info/licenses/" in path and not path.endswith("/"):
                    yield f"{name}: {path.partition('/licenses/')[2]}", opened.read(path).decode()
                elif path.endswith(".cyclonedx.json"):
                    yield f"{name}: the libraries compiled into it", _components(opened.read(path))


def _components(bill_of_materials: bytes) -> str:
    return "\n".join(
        f"{part['name']} {part['version']} ({part['licenses'][0]['expression']}) {part.get('author', '')}"
        for part in json.loads(bill_of_materials)["components"]
    )


def _package(folder: Path) -> dict[str, str]:
    package: dict[str, str] = json.loads(_text(folder / "package.json"))
    return package


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
