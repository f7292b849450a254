"""What the build adds to the head of each page."""

from collections.abc import Mapping

# PyScript makes its worker from a blob, which is why this policy binds the worker too.
POLICY = {
    "default-src": "'none'",
    "script-src": "'self' 'wasm-unsafe-eval'",
    "worker-src": "'self' blob:",
    "connect-src": "'self'",
    "style-src": "'self'",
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
