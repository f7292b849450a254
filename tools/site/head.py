"""What the build adds to the head of each page."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from html import escape

from pycore.common.messages import Language, _
from pycore.render.html import PORTABLE_STYLES
from tools.site.scripts import bundled

_CUT = _("This page has not arrived whole. Check the connection and retry.")


def head(language: Language, root: str, paths: Mapping[str, str], deployment: str) -> str:
    """For the calculator."""
    fallback = bundled("runtime/fallback.js", target=["es2017"]).decode()
    cut, retry = (escape(message.say(language)) for message in (_CUT, _("Retry")))
    return f"""{_common(deployment, fallback)}
<script data-cut="{cut}" data-retry="{retry}">{fallback}</script>
<script type="module" async src="{root}{paths["python"]}"></script>
<link rel="modulepreload" href="{root}{paths["pyscript"]}">
{_looks(root, paths)}
<script type="module" src="{root}{paths["main"]}"></script>
<link rel="manifest" href="manifest.webmanifest">"""


def plain_head(paths: Mapping[str, str], deployment: str) -> str:
    """For a page of text, in the site's top folder."""
    return f"{_common(deployment)}\n{_looks('./', paths)}"


def _common(deployment: str, *inline_scripts: str) -> str:
    # PyScript makes its worker from a blob, which is why this policy binds the worker too.
    policy = {
        "default-src": ["'none'"],
        "script-src": ["'self'", "'wasm-unsafe-eval'", *map(_by_hash, inline_scripts)],
        "worker-src": ["'self'", "blob:"],
        "connect-src": ["'self'"],
        "style-src": ["'self'"],
        # Chromium parses a table under the page's policy as it puts it on the clipboard.
        "style-src-attr": ["'unsafe-hashes'", *map(_by_hash, PORTABLE_STYLES.values())],
        "img-src": ["'self'", "blob:"],
        "manifest-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'none'"],
    }
    content = "; ".join(" ".join([directive, *sources]) for directive, sources in policy.items())
    return f"""<meta http-equiv="Content-Security-Policy" content="{content}">
<meta name="referrer" content="no-referrer">
<meta name="deployment" content="{deployment}">"""


def _looks(root: str, paths: Mapping[str, str]) -> str:
    return f"""<link rel="stylesheet" href="{root}{paths["style"]}">
<link rel="icon" href="{root}{paths["icon"]}" type="image/svg+xml">"""


def _by_hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
