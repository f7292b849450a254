"""Divides the modules among the bundles that the page downloads.

boot   what Python needs before it can read a bundle, as the zip file that it expects
first  what is imported on the way to a first result, found by running that on Pyodide
rest   whatever else pycore can import, directly or not, found by reading the bytecode
files  the same for the file readers, and the text encodings
"""

import io
import marshal
import zipfile
from collections.abc import Iterable, Mapping

from tools import wasm
from tools.cache import remembered
from tools.paths import WEB
from tools.site.library import PINS, Library, compile_modules, own_data, own_modules, third_party, within

_BOOT_MODULES = ["encodings", "encodings.aliases", "encodings.utf_8"]
_FILE_READERS = ["python_calamine", "charset_normalizer"]
# Imported from C, or by a computed name, where no scan of bytecode sees it.
_UNSEEN_IMPORTS = ["_pylong", "_strptime", "numpy._core", "encodings.cp437", "encodings.utf_8_sig"]
_FIRST_RESULT = """
import pyscript
from pycore.page.exercise import first_result
first_result()
"""


def make_bundles() -> dict[str, bytes]:
    """Each bundle's contents, uncompressed."""
    library = third_party() | own_modules()
    data = own_data()
    first = _traced(library, data)
    own = [name for name in library if within(name, "pycore", *_UNSEEN_IMPORTS)]
    rest = _reachable(library, [*own, *first], without=_FILE_READERS) - first
    readers = [name for name in library if within(name, "encodings", *_FILE_READERS)]
    files = _reachable(library, readers) - first - rest
    return _pack(library, {"first": first, "rest": rest, "files": files}, data)


def _traced(library: Library, data: Mapping[str, bytes]) -> set[str]:
    bundles = _pack(library, {"first": set(library)}, data)
    imported = remembered(
        "trace",
        [*PINS, _FIRST_RESULT, wasm.HERE / "trace_imports.py", *bundles.values()],
        lambda: wasm.run("trace_imports.py", _FIRST_RESULT, bundles=bundles),
    )
    return set(library).intersection(marshal.loads(imported))


def _reachable(library: Library, start: Iterable[str], without: Iterable[str] = ()) -> set[str]:
    found = set()
    waiting = list(start)
    while waiting:
        name = waiting.pop()
        if name in library and name not in found and not within(name, *without):
            found.add(name)
            waiting += [name.rpartition(".")[0], *library[name].imports]
    return found


def _pack(library: Library, members: Mapping[str, set[str]], data: Mapping[str, bytes]) -> dict[str, bytes]:
    bundles = {}
    catalogue: dict[str, tuple[str, str]] = {}
    for bundle, names in members.items():
        modules = {name: library[name] for name in sorted(names.difference(_BOOT_MODULES))}
        catalogue |= {name: (bundle, module.path) for name, module in modules.items()}
        files = {module.path: module.content for module in modules.values()}
        bundles[bundle] = _marshalled({**files, **data} if bundle == "first" else files)
    return {"boot": _boot_archive(library, catalogue), **bundles}


def _marshalled(value: object) -> bytes:
    # From version 3 on, the bytes depend on reference counts, and builds would differ.
    return marshal.dumps(value, 2)  # type: ignore[arg-type]


def _boot_archive(library: Library, catalogue: Mapping[str, tuple[str, str]]) -> bytes:
    finder = compile_modules("finder", {"sitecustomize.py": (WEB / "runtime/sitecustomize.py").read_bytes()})
    modules = [*(library[name] for name in _BOOT_MODULES), *finder.values()]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for path, content, _imports in [*modules, ("catalogue", _marshalled(catalogue), [])]:
            entry = zipfile.ZipInfo(path)
            entry.create_system = 3  # the same on every system
            opened.writestr(entry, content)
    return archive.getvalue()
