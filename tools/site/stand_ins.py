"""Short sources that ship in place of modules which libraries import at start-up, but seldom or never use."""


def _forwarding(*functions: str) -> str:
    """For functions that are imported by name at start-up: calling one is what loads the module."""
    return "\n".join(
        f"def {name}(*args, **kwargs): return complete(__name__).{name}(*args, **kwargs)"
        for name in functions
    )


# Five of its nine extensions.
_RANDOM = """
from ._generator import Generator
from ._pcg64 import PCG64
from .bit_generator import SeedSequence
"""

# The real module runs when something is asked of it that its stand-in lacks. See sitecustomize.py.
DEFERRED = {
    "_colorize": "",
    "asyncio": "",
    "ctypes": "",
    "numpy.linalg": _forwarding("eigvals", "inv", "lstsq", "matrix_power"),
    "numpy.random": _RANDOM,
    "pickle": "",
    "platform": "",
    "pyscript": "",
    "secrets": _forwarding("randbits"),
    "traceback": _forwarding("print_exception"),
}

# The real module does not ship: the page shows no docstrings and runs no event loop.
REPLACED = {
    "numpy._core._add_newdocs": "",
    "numpy._core._add_newdocs_scalars": "",
    "pyodide.webloop": "def _initialize_event_loop(): pass",
}


def stand_in(name: str) -> bytes:
    if name in REPLACED:
        return REPLACED[name].encode()
    return f"from sitecustomize import complete, defer\n{DEFERRED[name]}\ndefer(__name__)".encode()
