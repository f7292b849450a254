"""A static host in the background, for tests and benchmarks."""

from collections.abc import Mapping
from threading import Thread
from typing import Self

from pycore.cli.hosting import SiteServer


class BackgroundServer(SiteServer):
    """Inside a `with` block, serves under a sub-path, as GitHub Pages does, and notes what is asked for."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files, prefix="/some/project/")
        self.requested: list[str] = []

    def find(self, name: str) -> bytes | None:
        self.requested.append(name)
        return super().find(name)

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self.shutdown()
        self.server_close()
