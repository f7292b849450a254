"""Sends Pyodide's indirect calls through one small function for each signature.

Chromium notes where each indirect call has gone, optimises its caller for those targets, and starts again
when another turns up. While Python starts, that has it compile the interpreter's main loop about four times.
A call that all share has too many targets to bet on.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from tools.wasm.binary import (
    CODE,
    FUNCTIONS,
    IMPORTS,
    TYPES,
    number,
    read_number,
    read_sized,
    sections,
    sized,
    vector,
    with_sections,
)

_BRANCH_TABLE, _CALL, _CALL_INDIRECT, _LOCAL_GET, _END = b"\x0e", b"\x10", b"\x11", b"\x20", b"\x0b"
_FUNCTION_TYPE, _INTEGER = b"\x60", b"\x7f"
# Every other instruction that Pyodide uses, by its operands. N is a number in LEB128.
_OTHER_INSTRUCTIONS = re.compile(
    rb"""(?: [\x00\x01\x05\x0b\x0f\x19-\x1b\x45-\xc4\xd1] | \xfc[\x00-\x07]
        | (?: [\x02-\x04\x06-\x09\x0c\x0d\x10\x18\x20-\x26\x3f-\x42\xd0\xd2] | \xfc[\x09\x0b\x0d\x0f-\x11] ) N
        | (?: [\x28-\x3e] | \xfc[\x08\x0a\x0c\x0e] ) N N
        | \x1c\x01. | \x43.{4} | \x44.{8}
    )*+""".replace(b"N", rb"[\x80-\xff]*+."),
    re.VERBOSE | re.DOTALL,
)


def with_shared_indirect_calls(wasm: bytes) -> bytes:
    old = dict(sections(wasm))
    signatures = list(_signatures(old[TYPES]))
    first_added = _imported_functions(old[IMPORTS]) + read_number(old[FUNCTIONS], 0)[0]
    types: list[bytes] = []
    added: list[bytes] = []

    @cache
    def shared(instruction: bytes) -> bytes:
        """A call of a new function, which takes the arguments and then the target's place in the table."""
        parameters, results = signatures[read_number(instruction, 1)[0]]
        types.append(_FUNCTION_TYPE + sized(parameters + _INTEGER) + sized(results))
        passed_on = b"".join(_LOCAL_GET + number(place) for place in range(len(parameters) + 1))
        added.append(vector([]) + passed_on + instruction + _END)
        return _CALL + number(first_added + len(added) - 1)

    bodies = [b"".join(_rewritten(body, shared)) for body in _bodies(old[CODE])]
    changed = {
        TYPES: vector(types, old[TYPES]),
        FUNCTIONS: vector((number(len(signatures) + at) for at in range(len(added))), old[FUNCTIONS]),
        CODE: vector(map(sized, bodies + added)),
    }
    return with_sections(wasm, changed)


def _rewritten(body: bytes, replacement: Callable[[bytes], bytes]) -> Iterator[bytes]:
    groups_of_locals, position = read_number(body, 0)
    done, position = 0, _past_numbers(body, position, 2 * groups_of_locals)
    while (others := _OTHER_INSTRUCTIONS.match(body, position)) and (start := others.end()) < len(body):
        if body.startswith(_BRANCH_TABLE, start):
            labels, position = read_number(body, start + 1)
            position = _past_numbers(body, position, labels + 1)
        elif body.startswith(_CALL_INDIRECT, start):
            position = _past_numbers(body, start + 1, 2)
            yield body[done:start] + replacement(body[start:position])
            done = position
        else:
            raise ValueError(f"Pyodide now uses an instruction that begins {body[start : start + 2].hex()}")
    yield body[done:]


def _bodies(section: bytes) -> Iterator[bytes]:
    count, position = read_number(section, 0)
    for _ in range(count):
        body, position = read_sized(section, position)
        yield body


def _signatures(section: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each type's parameters and results, a byte for each."""
    count, position = read_number(section, 0)
    for _ in range(count):
        parameters, position = read_sized(section, position + len(_FUNCTION_TYPE))
        results, position = read_sized(section, position)
        yield parameters, results


def _imported_functions(section: bytes) -> int:
    numbers_of_kind = {0: 1, 3: 2, 4: 2}  # a function, a global, a tag
    count, position = read_number(section, 0)
    kinds = []
    for _ in range(count):
        _module, position = read_sized(section, position)
        _name, position = read_sized(section, position)
        kinds.append(section[position])
        position = _past_numbers(section, position + 1, numbers_of_kind[kinds[-1]])
    return kinds.count(0)


def _past_numbers(content: bytes, position: int, count: int) -> int:
    for _ in range(count):
        position = read_number(content, position)[1]
    return position
