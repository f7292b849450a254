"""Imports modules from the site's bundles. Python runs this file by itself, as it starts.

A bundle is a marshalled list of parts. Each is a marshalled dictionary from paths to the contents of
bytecode, extension and data files, compressed with Zstandard, which is a quarter smaller than the gzip that
browsers can unpack. The page puts bundles into /bundles ahead of need. One that is wanted sooner is
downloaded on the spot, so leaving a module for later can cost time, but cannot make it go missing.
"""

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import ExtensionFileLoader, SourcelessFileLoader, spec_from_file_location
from zipimport import zipimporter

from _zstd import ZstdDecompressor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

gc.disable()  # starting makes many objects and no garbage; worker.py turns it on again

LIBRARY = "/lib/python{}.{}/site-packages/".format(*sys.version_info)
# Each module's bundle and path. "NAME:real" is the module that a stand-in called NAME defers.
CATALOGUE: dict[str, tuple[str, str]] = marshal.loads(
    zipimporter(os.path.dirname(__file__)).get_data("catalogue")
)

completed: set[str] = set()
written: list[str] = []
_opened: dict[str, dict[str, bytes]] = {}


class BytecodeLoader(SourcelessFileLoader):
    def get_code(self, fullname: str) -> "CodeType":
        return _code(fullname)


class BundleFinder:
    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name not in CATALOGUE:
            return None
        bundle, path = CATALOGUE[name]
        _open(bundle)
        loader = ExtensionFileLoader if path.endswith(".so") else BytecodeLoader
        return spec_from_file_location(name, LIBRARY + path, loader=loader(name, LIBRARY + path))


def defer(name: str) -> None:
    """Makes the stand-in `name` become the real module as soon as it is asked for something that it lacks."""

    def missing(attribute: str) -> object:
        if attribute.startswith("__") and attribute not in ("__all__", "__version__"):
            raise AttributeError(attribute)  # the import system probes for __path__ and the like
        return getattr(complete(name), attribute)

    vars(sys.modules[name])["__getattr__"] = missing


def complete(name: str) -> "ModuleType":
    module = sys.modules[name]
    if name not in completed:
        code = _code(f"{name}:real")
        completed.add(name)
        del vars(module)["__getattr__"]
        exec(code, vars(module))
    return module


def _code(name: str) -> "CodeType":
    bundle, path = CATALOGUE[name]
    code: CodeType = marshal.loads(memoryview(_open(bundle)[path])[16:])  # after the .pyc header
    return code


def _open(bundle: str) -> dict[str, bytes]:
    """The bundle's bytecode. Its other files are put into the file system."""
    if bundle not in _opened:
        bytecode = {}
        for part in marshal.loads(_take(bundle)):
            for path, content in marshal.loads(ZstdDecompressor().decompress(part)).items():
                if path.endswith(".pyc"):
                    bytecode[path] = content
                else:
                    _write(path, content)
        _opened[bundle] = bytecode
    return _opened[bundle]


def _take(bundle: str) -> bytes:
    try:
        with open(f"/bundles/{bundle}", "rb") as file:
            os.remove(file.name)
            return file.read()
    except FileNotFoundError:
        import bundle_store

        content: bytes = bundle_store.download(bundle).to_bytes()
        return content


def _write(path: str, content: bytes) -> None:
    os.makedirs(os.path.dirname(LIBRARY + path), exist_ok=True)
    with open(LIBRARY + path, "wb") as file:
        file.write(content)
    written.append(file.name)


# After the finders of built-in and frozen modules, before the one that searches the file system.
sys.meta_path.insert(-1, BundleFinder)
