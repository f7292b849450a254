"""Takes out of Pyodide the symbols that nothing on the site can ask for.

Pyodide exports some 7,000 functions for whatever package might be installed, and links them all at every
start. The site's extensions are known, and they use few of them. No code is removed.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tools.wasm.binary import (
    EXPORTS,
    IMPORTS,
    read_number,
    read_sized,
    sections,
    sized,
    vector,
    with_sections,
)

# How the script takes over each exported function.
_ASSIGNMENT = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["(\w+)"\];')
# Each OpenGL function whose address is imported costs a small module, compiled at every start.
_OPENGL_ADDRESS = re.compile(rb"(?<=\x08GOT\.func).emscripten_gl\w+", re.DOTALL)


def without_unused_symbols(wasm: bytes, script: str, extensions: Iterable[bytes]) -> tuple[bytes, str]:
    """Pyodide's WebAssembly and its script, with only what they and the `extensions` need of each other."""
    imported = b"".join(dict(sections(extension))[IMPORTS] for extension in extensions)
    mentions = Counter(re.findall(r"\w+", _ASSIGNMENT.sub("", script)))
    unused = {
        name
        for variable, name in _ASSIGNMENT.findall(script)
        # The variable's declaration is one mention.
        if mentions[variable] == 1 and not mentions[name] and sized(name.encode()) not in imported
    }
    if not unused:
        raise ValueError("Pyodide's script no longer assigns its exports in the way that is expected")
    old = dict(sections(wasm))
    exports = [entry for name, entry in _exports(old[EXPORTS]) if name not in unused]
    changed = {
        IMPORTS: _OPENGL_ADDRESS.sub(sized(b"emscripten_err"), old[IMPORTS]),
        EXPORTS: vector(exports),
    }
    return with_sections(wasm, changed), _ASSIGNMENT.sub(lambda it: "" if it[2] in unused else it[0], script)


def _exports(section: bytes) -> Iterator[tuple[str, bytes]]:
    """Each export's name and its whole entry: the name, a byte for its kind, and an index."""
    count, position = read_number(section, 0)
    for _ in range(count):
        name, kind_at = read_sized(section, position)
        _index, end = read_number(section, kind_at + 1)
        yield name.decode(), section[position:end]
        position = end
