"""A static host in the background, for tests and benchmarks."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Thread

from pycore.hosting import SiteServer


class WatchedServer(SiteServer):
    """Serves under a sub-path, as GitHub Pages does, and notes which files were asked for."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files, prefix="/some/project/")
        self.requested: list[str] = []

    def find(self, name: str) -> bytes | None:
        self.requested.append(name)
        return super().find(name)


@contextmanager
def serving(files: Mapping[str, bytes]) -> Iterator[WatchedServer]:
    with WatchedServer(files) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
