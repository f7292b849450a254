"""Keeps the results of slow build steps, and keeps overlapping builds out of each other's way."""

import hashlib
import marshal
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tools.paths import CACHE

_RESULTS_KEPT = 3


def digest(*parts: bytes | str | Path) -> str:
    """A short hash of the parts. A path stands for its file's contents."""
    whole = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else part
        whole.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return whole.hexdigest()[:16]


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Waits until no other process is inside a block of this name."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                with suppress(OSError):  # it gives up after ten seconds
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def remembered(step: str, inputs: Iterable[bytes | str | Path], make: Callable[[], bytes]) -> bytes:
    """What `make` returns, from the cache if this step has run on the same inputs."""
    folder = CACHE / "steps" / step
    result = folder / digest(*inputs)
    with locked(step):
        if not result.exists():
            folder.mkdir(parents=True, exist_ok=True)
            _write_whole(result, make())
        result.touch()
        for old in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-_RESULTS_KEPT]:
            old.unlink()
        return result.read_bytes()


def remembered_each(
    step: str, tool: str, files: Mapping[str, bytes], make: Callable[[dict[str, bytes]], dict[str, Any]]
) -> dict[str, Any]:
    """A result for each file. `make` is given only those that this `tool` did not see in the last run."""
    store = CACHE / f"{step}.results"
    keys = {path: digest(tool, path, content) for path, content in files.items()}
    with locked(step):
        known = marshal.loads(store.read_bytes()) if store.exists() else {}
        if changed := {path: files[path] for path in files if keys[path] not in known}:
            known |= {keys[path]: result for path, result in make(changed).items()}
            _write_whole(store, marshal.dumps({key: known[key] for key in keys.values()}))
    return {path: known[key] for path, key in keys.items()}


def _write_whole(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(content)
    unfinished.replace(path)
