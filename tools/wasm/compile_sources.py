"""On Pyodide: compiles sources, given by path, and lists what each may import."""

import marshal
from collections.abc import Iterator
from dis import opmap
from importlib.util import MAGIC_NUMBER
from modulefinder import ModuleFinder
from pathlib import Path
from types import CodeType

_HEADER = MAGIC_NUMBER + bytes(12)


def code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def imports(code: CodeType, path: str) -> Iterator[str]:
    """Names that may be modules: `from a import b` gives both a and a.b."""
    if opmap["IMPORT_NAME"] not in code.co_code[::2]:
        return
    for kind, details in ModuleFinder().scan_opcodes(code):
        if kind != "store":
            *level, members, name = details
            package = path.split("/")[: -level[0]] if level else []
            module = ".".join(filter(None, [*package, name]))
            yield module
            yield from (f"{module}.{member}" for member in members or ())


def compiled(path: str, source: bytes) -> tuple[bytes, list[str]]:
    module = compile(source, path, "exec", dont_inherit=True, optimize=2)
    wanted = {name for code in code_within(module) for name in imports(code, path)}
    if path.startswith("pycore/") and "numpy" in wanted:
        # numpy imports a subpackage when it is first named, as in np.random.
        wanted |= {f"numpy.{name}" for code in code_within(module) for name in code.co_names}
    return _HEADER + marshal.dumps(module), sorted(wanted)


sources = marshal.loads(Path("/exchange/given").read_bytes())
Path("/exchange/result").write_bytes(marshal.dumps({path: compiled(path, sources[path]) for path in sources}))
