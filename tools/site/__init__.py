"""Puts the static site together."""

import base64
import hashlib
import json
from pathlib import Path

from pycore.cli import hosting
from pycore.common.messages import LANGUAGES, Language
from tools.cache import digest, locked
from tools.pages import app_name, render_page
from tools.paths import WEB
from tools.provision import pyodide_info
from tools.site.bundles import make_bundles
from tools.site.head import head, plain_head
from tools.site.licences import licences
from tools.site.methods import methods_page
from tools.site.scripts import bundled
from tools.wasm import trimmed_pyodide

_UNKNOWN_DEPLOYMENT = "deployment-to-be-hashed"
# By this, web/runtime/fallback.js knows that the page has arrived whole.
_PAGE_END = '<template id="page-end"></template>'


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
    python = bundled("js/python.js", ASSETS=listed)
    assets |= {
        "python.js": python,
        "main.js": bundled("js/main.js", apart={"./python.js": f"./{_hashed('python.js', python)}"}),
        "style.css": bundled("style.css"),
        "methods.css": bundled("methods/style.css"),
        "icon.svg": (WEB / "icon.svg").read_bytes(),
    }
    paths = {_stem(name): f"assets/{_hashed(name, content)}" for name, content in assets.items()}
    files = {paths[_stem(name)]: content for name, content in assets.items()}
    files["licences.txt"] = licences().encode()
    files["methods.html"] = methods_page(plain_head(paths, _UNKNOWN_DEPLOYMENT), paths["methods"]).encode()
    for language in LANGUAGES:
        folder, root = ("", "./") if language == "en" else (f"{language}/", "../")
        page = render_page(language, root=root, head=head(language, root, paths, _UNKNOWN_DEPLOYMENT))
        files[f"{folder}index.html"] = page.replace("</body>", f"{_PAGE_END}</body>").encode()
        files[f"{folder}manifest.webmanifest"] = _manifest(language, root, paths["icon"])
    # Without .nojekyll, GitHub Pages would run the site through Jekyll.
    return {**_as_deployment(files), ".nojekyll": b""}


def _runtime() -> dict[str, bytes]:
    return {
        **{f"{name}.bin": content for name, content in make_bundles().items()},
        "wasm.wasm": (trimmed_pyodide() / "pyodide.asm.wasm").read_bytes(),
        "interpreter.js": bundled("runtime/interpreter.js", PYODIDE_INFO=pyodide_info()),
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


def _stem(name: str) -> str:
    return Path(name).stem


def _hashed(name: str, content: bytes) -> str:
    return f"{_stem(name)}.{digest(content)}{Path(name).suffix}"
