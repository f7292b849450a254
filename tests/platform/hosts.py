"""Hosts that behave worse than the built-in server."""

import socket
from threading import Event

from pycore.cli.hosting import SiteHandler
from tools.server import BackgroundServer


class Pages(BackgroundServer):
    """Has every file cached for ten minutes, as GitHub Pages does, and can cut a page short."""

    def __init__(self, files):
        super().__init__(files)
        self.RequestHandlerClass = _Handler
        #: None, or the text at which pages end and how: "closed" or "stalled".
        self.cut = None
        self.closing = Event()

    def server_close(self):
        self.closing.set()
        super().server_close()


class _Handler(SiteHandler):
    def send_header(self, keyword, value):
        super().send_header(keyword, "max-age=600" if keyword == "Cache-Control" else value)

    def do_GET(self):
        if not (self.server.cut and self.path.endswith("/")):
            return super().do_GET()
        (end, how), page = self.server.cut, self.server.files["index.html"]
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page[: page.index(end)])
        if how == "stalled":
            self.server.closing.wait()
        return self.connection.shutdown(socket.SHUT_RDWR)
