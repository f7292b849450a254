"""Installs what the build needs, inside the checkout. Uses the standard library only."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from tools.cache import digest, locked
from tools.node import OLDEST_NODE, usable_npm
from tools.paths import ENVIRONMENT, NODE_MODULES, PYODIDE, ROOT, WEB, WHEELS

_FOLDERS = sysconfig.get_paths("venv", vars={"base": str(ENVIRONMENT), "platbase": str(ENVIRONMENT)})
PYTHON = Path(_FOLDERS["scripts"]) / ("python.exe" if sys.platform == "win32" else "python")


def project_settings() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def pyodide_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def set_up(*groups: str) -> None:
    """With the packages for building, and those of pyproject.toml's other dependency `groups`."""
    settings = project_settings()
    with locked("set-up"):
        _once(ENVIRONMENT / "created", "", _create_environment)
        for group in ("build", *groups):
            _install_packages(group, settings["dependency-groups"][group])
        project = digest(json.dumps(settings["project"]), str(ROOT))
        _once(ENVIRONMENT / "installed-project", project, _install_project)
        _once(NODE_MODULES / "installed", digest(WEB / "package-lock.json"), _install_node_modules)
        _once(WHEELS / "downloaded", digest(WEB / "wheels.txt"), _download_wheels)


def inside_environment() -> bool:
    return Path(sys.prefix).resolve() == ENVIRONMENT.resolve()


def restart_inside_environment(arguments: list[str]) -> NoReturn:
    if sys.platform == "win32":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    sys.stdout.flush()
    os.execv(PYTHON, [str(PYTHON), *arguments])


def _once(stamp: Path, wanted: str, install: Callable[[], None]) -> None:
    if not stamp.exists() or stamp.read_text() != wanted:
        install()
        stamp.write_text(wanted)


def _run(doing: str, *command: str | Path, folder: Path = ROOT) -> None:
    print(f"{doing} ...", flush=True)
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\n{doing} failed.")


def _create_environment() -> None:
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        _run("Creating .venv", sys.executable, "-m", "venv", ENVIRONMENT)


def _install_packages(group: str, packages: list[str]) -> None:
    command = ["-m", "pip", "install", *(["--no-deps"] if group == "peers" else []), *packages]
    _once(
        ENVIRONMENT / f"installed-{group}",
        " ".join(packages),
        lambda: _run(f"Installing the {group} packages", PYTHON, *command),
    )


def _install_project() -> None:
    _run("Installing the fleiss command", PYTHON, "-m", "pip", "install", "--no-deps", "--editable", ROOT)


def _install_node_modules() -> None:
    if not (npm := usable_npm()):
        sys.exit(f"Building the page needs Node.js {OLDEST_NODE} or newer, with npm: see https://nodejs.org")
    _run("Installing the npm packages", npm, "ci", "--ignore-scripts", "--include=dev", folder=WEB)


def _download_wheels() -> None:
    runtime = pyodide_info()
    shutil.rmtree(WHEELS, ignore_errors=True)
    _run(
        "Downloading the WebAssembly wheels",
        *(PYTHON, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--require-hashes"),
        f"--platform=pyemscripten_{runtime['abi_version']}_wasm32",
        f"--python-version={runtime['python']}",
        *("--requirement", WEB / "wheels.txt", "--dest", WHEELS),
    )
