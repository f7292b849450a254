"""Puts the static site together."""

import base64
import gzip
import hashlib
import json
from functools import partial
from pathlib import Path

from pycore.cli import hosting
from pycore.common.messages import LANGUAGES, Language
from tools.cache import digest, locked, remembered
from tools.pages import app_name, render_page
from tools.paths import PYODIDE, WEB
from tools.site.bundles import make_bundles
from tools.site.head import head
from tools.site.licences import licences
from tools.site.scripts import bundled

_UNKNOWN_DEPLOYMENT = "deployment-to-be-hashed"


def write_site(directory: Path) -> None:
    files = build_site()
    with locked("site"):
        hosting.write_site(files, directory)


def build_site() -> dict[str, bytes]:
    """The contents of every file of the site, by path."""
    assets = _runtime()
    listed = {
        _stem(name): {"file": _hashed(name, content), "size": len(content)}
        for name, content in assets.items()
    }
    assets |= {
        "main.js": bundled("js/main.js", ASSETS=listed),
        "fallback.js": bundled("runtime/fallback.js"),
        "style.css": bundled("style.css"),
        "icon.svg": (WEB / "icon.svg").read_bytes(),
    }
    paths = {_stem(name): f"assets/{_hashed(name, content)}" for name, content in assets.items()}
    files = {paths[_stem(name)]: content for name, content in assets.items()}
    files["licences.txt"] = licences().encode()
    for language in LANGUAGES:
        folder, root = ("", "./") if language == "en" else (f"{language}/", "../")
        page = render_page(language, root=root, head=head(root, paths, _UNKNOWN_DEPLOYMENT))
        files[f"{folder}index.html"] = page.encode()
        files[f"{folder}manifest.webmanifest"] = _manifest(language, root, paths["icon"])
    # Without .nojekyll, GitHub Pages would run the site through Jekyll.
    return {**_as_deployment(files), ".nojekyll": b""}


def _runtime() -> dict[str, bytes]:
    pyodide_info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    # Compressed here, because hosts compress only the types that they know.
    bundles = {
        f"{name}.bin": remembered(f"{name}-bundle", [content], partial(_gzipped, content))
        for name, content in make_bundles().items()
    }
    return {
        **bundles,
        "wasm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "interpreter.js": bundled("runtime/interpreter.js", PYODIDE_INFO=pyodide_info),
        "pyscript.js": bundled("runtime/pyscript.js", "./runtime/no-database.js"),
        # Some hosts refuse .py files, or try to run them.
        "worker.txt": (WEB / "worker.py").read_bytes(),
    }


def _as_deployment(files: dict[str, bytes]) -> dict[str, bytes]:
    """The files, with the hash of them all in each page, and the service worker that stores them."""
    deployment = digest(*files, *files.values())
    files = {
        path: content.replace(_UNKNOWN_DEPLOYMENT.encode(), deployment.encode())
        for path, content in files.items()
    }
    checksums = {
        path: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        for path, content in files.items()
    }
    worker = bundled("runtime/service-worker.js", DEPLOYMENT=deployment, FILES=checksums)
    return {**files, "service-worker.js": worker}


def _manifest(language: Language, root: str, icon: str) -> bytes:
    manifest = {
        "name": app_name(language),
        "lang": language,
        "start_url": "./",
        "scope": root,
        "display": "standalone",
        "icons": [{"src": root + icon, "sizes": "any", "type": "image/svg+xml"}],
    }
    return json.dumps(manifest).encode()


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=9, mtime=0)


def _stem(name: str) -> str:
    return Path(name).stem


def _hashed(name: str, content: bytes) -> str:
    return f"{_stem(name)}.{digest(content)}{Path(name).suffix}"
