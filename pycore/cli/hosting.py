"""Serving the built page on this computer, and copying it to a folder for hosting elsewhere."""

import gzip
import mimetypes
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from pycore.common.errors import InputError
from pycore.common.messages import _

# Lists the site's own files, which are the only ones that a later export may replace or remove.
_CONTENTS = "site-contents.txt"

# The system's table of types is not to be trusted with these: Windows may call scripts plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_ALREADY_COMPRESSED = ".bin"


def serve(port: int, site: Path | None = None) -> None:
    """Serve the page, to this computer only, until interrupted. Port 0 takes any free port."""
    files = read_site(site or _installed_site())
    try:
        server = SiteServer(files, port)
    except (OSError, OverflowError):
        raise InputError(
            _("Port {port} cannot be used. Choose another with --port.", port=str(port))
        ) from None
    with server, suppress(KeyboardInterrupt):
        print(_("The calculator is at {url} (Ctrl+C stops it).", url=server.url).say(), flush=True)
        server.serve_forever()


def export(directory: Path) -> None:
    """Write the page to a new or empty folder, or over an earlier export."""
    write_site(read_site(_installed_site()), directory)


def read_site(directory: Path) -> dict[str, bytes]:
    names = (directory / _CONTENTS).read_text(encoding="utf-8").splitlines()
    return {name: (directory / name).read_bytes() for name in names}


def write_site(files: Mapping[str, bytes], directory: Path) -> None:
    try:
        _replace_site(files, directory)
    except OSError as error:
        raise InputError(
            _("Cannot write to {folder}: {reason}.", folder=str(directory), reason=error.strerror)
        ) from None


def _replace_site(files: Mapping[str, bytes], directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    contents = directory / _CONTENTS
    ours = set(contents.read_text(encoding="utf-8").splitlines()) if contents.exists() else set()
    present = {path.relative_to(directory).as_posix() for path in directory.rglob("*") if not path.is_dir()}
    others = present - ours - {_CONTENTS}
    if others and (not ours or others & files.keys()):
        raise InputError(_("{folder} holds other files. Name a new or empty folder.", folder=str(directory)))

    # Listed first, so that an interrupted export can be repeated.
    contents.write_bytes("\n".join(sorted(ours | files.keys())).encode())
    # The pages come last, so that a live site never names a file that is not there yet.
    for name in sorted(files, key=lambda name: not name.startswith("assets/")):
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(files[name])
    for name in present & ours - files.keys():
        (directory / name).unlink()
    contents.write_bytes("\n".join(sorted(files)).encode())


def _installed_site() -> Path:
    package = Path(__file__).parents[1]
    for site in (package / "site", package.parent / "dist"):  # in a wheel; in a checkout
        if (site / _CONTENTS).exists():
            return site
    raise InputError(
        _(
            "The page has not been built. That takes Node.js 20 or newer: "
            "with it, install again, or in a checkout run: python3 build.py"
        )
    )


class SiteServer(ThreadingHTTPServer):
    """Serves `files` from memory on the loopback address, gzipped and cached as a good static host would."""

    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes], port: int = 0, prefix: str = "/") -> None:
        super().__init__(("127.0.0.1", port), SiteHandler)
        self.files = files
        self.prefix = prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"
        for name, content in files.items():
            _gzipped(name, content)  # now, so that the first visit does not wait for it

    def find(self, name: str) -> bytes | None:
        return self.files.get(name)


@lru_cache(maxsize=128)
def _gzipped(name: str, content: bytes) -> bytes | None:
    return None if name.endswith(_ALREADY_COMPRESSED) else gzip.compress(content, compresslevel=6)


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # browsers drop connections freely
            super().handle()

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix(self.server.prefix) + ("index.html" if path.endswith("/") else "")
        content = self.server.find(name)
        if content is not None:
            self._send_file(name, content)
        elif f"{name}/index.html" in self.server.files:
            self._send(HTTPStatus.FOUND, {"Location": f"{path}/"}, b"")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def _send_file(self, name: str, content: bytes) -> None:
        suffix = PurePosixPath(name).suffix
        headers = {
            "Content-Type": _TYPES.get(suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream",
            # An asset's name holds a hash of its contents.
            "Cache-Control": "max-age=31536000, immutable" if name.startswith("assets/") else "no-cache",
        }
        if "gzip" in self.headers.get("Accept-Encoding", "") and (compressed := _gzipped(name, content)):
            headers["Content-Encoding"] = "gzip"
            content = compressed
        self._send(HTTPStatus.OK, headers, content)

    def _send(self, status: HTTPStatus, headers: Mapping[str, str], content: bytes) -> None:
        self.send_response(status)
        for header, value in {**headers, "Content-Length": str(len(content))}.items():
            self.send_header(header, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""
