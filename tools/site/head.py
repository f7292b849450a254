"""What the build adds to the head of each page."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

from pycore.render.html import PORTABLE_STYLES

# Chromium parses a table under the page's policy as it puts it on the clipboard.
_COPIED_STYLES = " ".join(
    f"'sha256-{b64encode(sha256(style.encode()).digest()).decode()}'" for style in PORTABLE_STYLES.values()
)

# PyScript makes its worker from a blob, which is why this policy binds the worker too.
POLICY = {
    "default-src": "'none'",
    "script-src": "'self' 'wasm-unsafe-eval'",
    "worker-src": "'self' blob:",
    "connect-src": "'self'",
    "style-src": "'self'",
    "style-src-attr": f"'unsafe-hashes' {_COPIED_STYLES}",
    "img-src": "'self' blob:",
    "manifest-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
}


def head(root: str, paths: Mapping[str, str], deployment: str) -> str:
    policy = "; ".join(f"{directive} {sources}" for directive, sources in POLICY.items())
    return f"""<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="referrer" content="no-referrer">
<meta name="deployment" content="{deployment}">
<link rel="stylesheet" href="{root}{paths["style"]}">
<link rel="modulepreload" href="{root}{paths["pyscript"]}">
<script defer src="{root}{paths["fallback"]}"></script>
<script type="module" src="{root}{paths["main"]}"></script>
<link rel="icon" href="{root}{paths["icon"]}" type="image/svg+xml">
<link rel="manifest" href="manifest.webmanifest">"""
