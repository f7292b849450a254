"""Imports modules from the site's bundles. Python runs this file by itself, as it starts.

A bundle is a marshalled dictionary from paths to the contents of bytecode, extension and data files. The page
puts bundles into /bundles ahead of need. One that is wanted sooner is downloaded on the spot, so that leaving a
module for later can cost time, but never fails.
"""

# ruff: noqa: PTH  (pathlib is itself in a bundle)
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import ExtensionFileLoader, SourcelessFileLoader, spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# Each module's bundle and path, from a file beside this one in the boot archive.
CATALOGUE: dict[str, tuple[str, str]] = marshal.loads(sys.modules[__name__].__loader__.get_data("catalogue"))  # type: ignore[union-attr]
LIBRARY = "/lib/python{}.{}/site-packages/".format(*sys.version_info)

_opened: dict[str, dict[str, bytes]] = {}


def _files_of(bundle: str) -> dict[str, bytes]:
    if bundle not in _opened:
        _opened[bundle] = marshal.loads(_take(bundle))
        for path, content in _opened[bundle].items():
            if not path.endswith((".pyc", ".so")):
                _write(path, content)
    return _opened[bundle]


def _take(bundle: str) -> bytes:
    try:
        with open(f"/bundles/{bundle}", "rb") as file:
            os.remove(file.name)
            return file.read()
    except FileNotFoundError:
        import zlib

        import bundle_store

        return zlib.decompress(bundle_store.download(bundle).to_bytes(), wbits=31)


def _write(path: str, content: bytes) -> None:
    os.makedirs(os.path.dirname(LIBRARY + path), exist_ok=True)
    with open(LIBRARY + path, "wb") as file:
        file.write(content)


class BytecodeLoader(SourcelessFileLoader):
    def get_code(self, fullname: str) -> "CodeType":
        bundle, path = CATALOGUE[fullname]
        code: CodeType = marshal.loads(memoryview(_files_of(bundle)[path])[16:])  # after the .pyc header
        return code


class BundleFinder:
    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name not in CATALOGUE:
            return None
        bundle, path = CATALOGUE[name]
        if path.endswith(".so"):
            _write(path, _files_of(bundle)[path])
        loader = ExtensionFileLoader if path.endswith(".so") else BytecodeLoader
        return spec_from_file_location(name, LIBRARY + path, loader=loader(name, LIBRARY + path))


# After the finders of built-in and frozen modules, before the one that searches the file system.
sys.meta_path.insert(-1, BundleFinder)
