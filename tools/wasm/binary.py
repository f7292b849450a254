"""Reading and writing WebAssembly's binary format."""

from collections.abc import Iterable, Iterator, Mapping

_HEADER_SIZE = 8
#: The numbers of the sections.
TYPES, IMPORTS, FUNCTIONS, EXPORTS, CODE = 1, 2, 3, 7, 10


def sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    position = _HEADER_SIZE
    while position < len(wasm):
        kind = wasm[position]
        content, position = read_sized(wasm, position + 1)
        yield kind, content


def with_sections(wasm: bytes, changed: Mapping[int, bytes]) -> bytes:
    written = (bytes([kind]) + sized(changed.get(kind, content)) for kind, content in sections(wasm))
    return wasm[:_HEADER_SIZE] + b"".join(written)


def read_number(content: bytes, position: int) -> tuple[int, int]:
    """A number in LEB128, and the position after it."""
    if content[position] < 128:
        return content[position], position + 1
    high, end = read_number(content, position + 1)
    return content[position] - 128 + 128 * high, end


def read_sized(content: bytes, position: int) -> tuple[bytes, int]:
    """Bytes that stand behind their length, and the position after them."""
    size, start = read_number(content, position)
    return content[start : start + size], start + size


def number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([128 + value % 128]) + number(value // 128)


def sized(content: bytes) -> bytes:
    return number(len(content)) + content


def vector(entries: Iterable[bytes], before: bytes = b"\0") -> bytes:
    """The entries behind their number, following those of the vector `before`."""
    count, start = read_number(before, 0)
    added = list(entries)
    return number(count + len(added)) + before[start:] + b"".join(added)
