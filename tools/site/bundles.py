"""Divides the modules among the bundles that the page downloads.

boot   what Python needs before it can read a bundle, as the zip file that it expects
first  what is imported on the way to a first result, found by running that on Pyodide
rest   whatever else pycore can import, directly or not, found by reading the bytecode
files  the same for the file readers, and the text encodings
"""

import io
import marshal
import sys
import zipfile
from collections.abc import Iterable, Mapping

from tools import wasm
from tools.cache import remembered
from tools.paths import PINS, WEB
from tools.site.library import Library, compile_modules, data_files, own_modules, third_party, within

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    import backports.zstd as zstd

_BOOT_MODULES = ["encodings", "encodings.aliases", "encodings.utf_8"]
_FILE_READERS = ["python_calamine", "chardet"]
# Imported from C, or by a computed name, where no scan of bytecode sees it.
_UNSEEN_IMPORTS = [
    "_pylong",
    "_strptime",
    "importlib.readers",
    "numpy._core",
    "encodings.cp437",
    "encodings.utf_8_sig",
]
_FIRST_RESULT = """
import pyscript
from pycore.page.exercise import first_result
first_result()
"""
# Zstandard's level for each part of a bundle. Our own is quicker, since it is what changes between builds.
_LEVELS = {"extensions": 19, "libraries": 19, "own": 16}
_QUICKEST = dict.fromkeys(_LEVELS, 1)


def make_bundles() -> dict[str, bytes]:
    library = third_party() | own_modules()
    data = data_files()
    first = _traced(library, data)
    own = [name for name in library if within(name, "pycore", *_UNSEEN_IMPORTS)]
    rest = _reachable(library, [*own, *first], without=_FILE_READERS) - first
    readers = [name for name in library if within(name, "encodings", *_FILE_READERS)]
    files = _reachable(library, readers) - first - rest
    return _pack(library, {"first": first, "rest": rest, "files": files}, data, _LEVELS)


def files_in(bundle: bytes) -> dict[str, bytes]:
    parts = [marshal.loads(zstd.decompress(part)) for part in marshal.loads(bundle)]
    return {path: content for part in parts for path, content in part.items()}


def _traced(library: Library, data: Mapping[str, bytes]) -> set[str]:
    bundles = _pack(library, {"first": set(library)}, data, _QUICKEST)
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


def _pack(
    library: Library, members: Mapping[str, set[str]], data: Mapping[str, bytes], levels: Mapping[str, int]
) -> dict[str, bytes]:
    bundles = {}
    catalogue: dict[str, tuple[str, str]] = {}
    for bundle, names in members.items():
        modules = {name: library[name] for name in sorted(names.difference(_BOOT_MODULES))}
        catalogue |= {name: (bundle, module.path) for name, module in modules.items()}
        files = {module.path: module.content for module in modules.values()}
        files |= {path: data[path] for path in data if path.partition("/")[0] in names}
        bundles[bundle] = _marshalled([_part(bundle, files, part, level) for part, level in levels.items()])
    return {"boot": _boot_archive(library, catalogue), **bundles}


def _part(bundle: str, files: Mapping[str, bytes], part: str, level: int) -> bytes:
    content = _marshalled({path: files[path] for path in files if _part_of(path) == part})
    options: dict[int, int] = {
        zstd.CompressionParameter.compression_level: level,
        zstd.CompressionParameter.checksum_flag: True,
    }
    return remembered(f"{bundle}-{part}-{level}", [content], lambda: zstd.compress(content, options=options))


def _part_of(path: str) -> str:
    if path.startswith("pycore/"):
        return "own"
    return "extensions" if path.endswith(".so") else "libraries"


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
            opened.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
