"""Every module that the page could ship, compiled for its Python."""

import marshal
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tools import wasm
from tools.cache import digest, remembered_each
from tools.paths import PINS, PYCORE, PYODIDE, PYSCRIPT, ROOT, WHEELS
from tools.site.stand_ins import DEFERRED, REPLACED, stand_in

# Tools for developers, and what needs threads, processes or sockets. Libraries name them in functions that a
# calculator never calls, and following those imports would ship nearly everything.
_NEVER_SHIPPED = """
    _pyrepl argparse bdb code doctest email ftplib getopt http multiprocessing optparse pdb pydoc
    sqlite3 tarfile unittest urllib.request webbrowser xmlrpc
    numpy._pyinstaller numpy.conftest numpy.f2py numpy.testing
    chardet.__main__ chardet.cli pycore.__main__ pycore.cli
""".split()  # noqa: SIM905


class Module(NamedTuple):
    path: str
    content: bytes
    imports: list[str]


Library = dict[str, Module]


def within(name: str, *packages: str) -> bool:
    return f"{name}.".startswith(tuple(f"{package}." for package in packages))


@cache
def third_party() -> Library:
    """The standard library, PyScript's package and the wheels."""
    files = {path: content for path, content in third_party_files().items() if _may_ship(path)}
    return _with_stand_ins(compile_modules("library", files))


def third_party_files() -> dict[str, bytes]:
    """The source or extension file of every module, tests apart."""
    pyscript = sorted(PYSCRIPT.glob("src/stdlib/pyscript/*.py"))
    files = {f"pyscript/{path.name}": path.read_bytes() for path in pyscript}
    return files | _archived([PYODIDE / "python_stdlib.zip", *sorted(WHEELS.glob("*.whl"))], _is_module)


def _with_stand_ins(library: Library) -> Library:
    sources = {library[name].path.removesuffix("c"): stand_in(name) for name in [*DEFERRED, *REPLACED]}
    changed = compile_modules("stand-ins", sources)
    for name in DEFERRED:
        changed[f"{name}:real"] = library[name]._replace(path=library[name].path.replace(".pyc", ".real.pyc"))
        changed[name].imports.append(f"{name}:real")
    return library | changed


def own_modules() -> Library:
    sources = _own_files("**/*.py")
    return compile_modules("pycore", {path: sources[path] for path in sources if _may_ship(path)})


def data_files() -> dict[str, bytes]:
    """The compiled translations, the examples, and the wheels' tables. Each ships with its top package."""
    files = _own_files("locale/**/*.mo") | _own_files("examples/*.*")
    files |= _archived(WHEELS.glob("chardet-*.whl"), lambda path: path.endswith(".bin"))
    return {path: content for path, content in files.items() if not path.endswith(".py")}


def _archived(archives: Iterable[Path], is_wanted: Callable[[str], bool]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for archive in archives:
        with zipfile.ZipFile(archive) as opened:
            files |= {path: opened.read(path) for path in opened.namelist() if is_wanted(path)}
    return files


def compile_modules(step: str, files: Mapping[str, bytes]) -> Library:
    sources = {path: content for path, content in files.items() if path.endswith(".py")}
    compiler = digest(*PINS, wasm.HERE / "compile_sources.py")
    compiled = remembered_each(
        step, compiler, sources, lambda changed: marshal.loads(wasm.run("compile_sources.py", changed))
    )
    library = {_module_name(path): Module(f"{path}c", *compiled[path]) for path in sources}
    for path in files.keys() - sources.keys():
        # An extension that was compiled from a module takes its place, and imports what it does.
        source = library.get(_module_name(path))
        library[_module_name(path)] = Module(path, files[path], source.imports if source else [])
    return library


def _own_files(pattern: str) -> dict[str, bytes]:
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in sorted(PYCORE.glob(pattern))}


def _module_name(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _is_module(path: str) -> bool:
    return path.endswith((".py", ".so")) and "/tests/" not in path and "_tests.cpython" not in path


def _may_ship(path: str) -> bool:
    return not within(_module_name(path), *_NEVER_SHIPPED)
