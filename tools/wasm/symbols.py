"""Takes out of Pyodide the symbols that nothing on the site can ask for.

Pyodide exports some 7,000 functions for whatever package might be installed, and links them all at every
start. The site's extensions are known, and they use few of them. No code is removed.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

_HEADER_SIZE = 8
_IMPORTS, _EXPORTS = 2, 7  # the numbers of WebAssembly's sections
# How the script takes over each exported function.
_ASSIGNMENT = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["(\w+)"\];')
# Each OpenGL function whose address is imported costs a small module, compiled at every start.
_OPENGL_ADDRESS = re.compile(rb"(?<=\x08GOT\.func).emscripten_gl\w+", re.DOTALL)


def without_unused_symbols(wasm: bytes, script: str, extensions: Iterable[bytes]) -> tuple[bytes, str]:
    """Pyodide's WebAssembly and its script, with only what they and the `extensions` need of each other."""
    imported = b"".join(dict(_sections(extension))[_IMPORTS] for extension in extensions)
    mentions = Counter(re.findall(r"\w+", _ASSIGNMENT.sub("", script)))
    unused = {
        name
        for variable, name in _ASSIGNMENT.findall(script)
        # The variable's declaration is one mention.
        if mentions[variable] == 1 and not mentions[name] and _sized(name.encode()) not in imported
    }
    if not unused:
        raise ValueError("Pyodide's script no longer assigns its exports in the way that is expected")
    sections = dict(_sections(wasm))
    exports = [entry for name, entry in _exports(sections[_EXPORTS]) if name not in unused]
    changed = {
        _IMPORTS: _OPENGL_ADDRESS.sub(_sized(b"emscripten_err"), sections[_IMPORTS]),
        _EXPORTS: _number(len(exports)) + b"".join(exports),
    }
    return _with_sections(wasm, changed), _ASSIGNMENT.sub(lambda it: "" if it[2] in unused else it[0], script)


def _with_sections(wasm: bytes, changed: Mapping[int, bytes]) -> bytes:
    sections = (bytes([kind]) + _sized(changed.get(kind, content)) for kind, content in _sections(wasm))
    return wasm[:_HEADER_SIZE] + b"".join(sections)


def _sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    position = _HEADER_SIZE
    while position < len(wasm):
        size, start = _read_number(wasm, position + 1)
        yield wasm[position], wasm[start : start + size]
        position = start + size


def _exports(section: bytes) -> Iterator[tuple[str, bytes]]:
    """Each export's name and its whole entry: the name, a byte for its kind, and an index."""
    count, position = _read_number(section, 0)
    for _ in range(count):
        size, start = _read_number(section, position)
        _index, end = _read_number(section, start + size + 1)
        yield section[start : start + size].decode(), section[position:end]
        position = end


def _read_number(content: bytes, position: int) -> tuple[int, int]:
    """A number in LEB128, and the position after it."""
    if content[position] < 128:
        return content[position], position + 1
    high, end = _read_number(content, position + 1)
    return content[position] - 128 + 128 * high, end


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([128 + value % 128]) + _number(value // 128)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content
