"""The page to beat: PyScript as its guide sets it up, self-hosted, doing nothing but import numpy."""

import json

from tools.paths import PYODIDE, PYSCRIPT, WHEELS


def stock_site() -> dict[str, bytes]:
    (numpy,) = WHEELS.glob("numpy-*.whl")
    parts = [*PYODIDE.glob("p*.*"), *PYSCRIPT.glob("dist/*.js"), numpy]
    config = {
        "interpreter": "./assets/pyodide.mjs",
        "files": {f"./assets/{numpy.name}": "/lib/python3.14/site-packages/*"},
    }
    page = f"""<!doctype html>
<script type="module" src="assets/core.js"></script>
<body>
<script type="py" config='{json.dumps(config)}'>
import numpy
from pyscript import document
document.body.dataset.state = "done"
</script>"""
    return {"index.html": page.encode(), **{f"assets/{path.name}": path.read_bytes() for path in parts}}
