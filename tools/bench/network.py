"""A server that counts what it sends, and can send it as slowly as a real connection would."""

import socket
import time
from collections.abc import Mapping
from threading import Lock
from typing import Any

from tools.server import BackgroundServer

_PACKET = 16_384


class MeteredServer(BackgroundServer):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files)
        self.bytes_sent = 0
        self.bits_per_second: float | None = None
        self.round_trip = 0.0
        self._line = Lock()
        self._line_free_at = 0.0

    def find(self, name: str) -> bytes | None:
        time.sleep(self.round_trip)
        return super().find(name)

    def get_request(self) -> tuple[socket.socket, Any]:
        plain, address = super().get_request()
        connection = _MeteredSocket(fileno=plain.detach())
        connection.server = self
        return connection, address

    def admit(self, size: int) -> None:
        """Waits until `size` bytes have had their turn on the line, which all connections share."""
        with self._line:
            self.bytes_sent += size
            if self.bits_per_second is None:
                return
            # The allowance keeps an overlong sleep from slowing the line down.
            start = max(self._line_free_at, time.perf_counter() - 0.02)
            sent_at = self._line_free_at = start + 8 * size / self.bits_per_second
        time.sleep(max(0, sent_at - time.perf_counter()))


class _MeteredSocket(socket.socket):
    server: MeteredServer

    def sendall(self, data: Any, flags: int = 0) -> None:
        step = _PACKET if self.server.bits_per_second else max(1, len(data))
        for start in range(0, len(data), step):
            packet = memoryview(data)[start : start + step]
            self.server.admit(len(packet))
            super().sendall(packet, flags)
