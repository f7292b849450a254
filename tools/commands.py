"""What each command of build.py does, once the set-up is done."""

import argparse
import compileall
import os
import subprocess
import sys

from tools.paths import NODE_MODULES, PYCORE, ROOT
from tools.translations import compile_catalogues, update_catalogues

_LINTERS = [
    [sys.executable, "-m", "ruff", "check"],
    [sys.executable, "-m", "ruff", "format", "--check"],
    # Types are checked against the oldest Python's numpy, since its annotations change with each release.
    *([[sys.executable, "-m", "mypy"]] if sys.version_info < (3, 12) else []),
    ["node", str(NODE_MODULES / "oxlint/bin/oxlint"), "--config=web/.oxlintrc.json", "web", "tools"],
]
_BUILD = [sys.executable, "-c", "from tools.site import build_site; build_site()"]
# A file's tests stay together, since they share fixtures. pyproject.toml begins with folders that can run
# while the site is built, and ends with quick ones.
_SIDE_BY_SIDE = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]


def run(arguments: argparse.Namespace) -> int:
    out = arguments.out.resolve()
    os.chdir(ROOT)
    if arguments.command == "messages":
        update_catalogues()
        compile_catalogues()
        return 0

    compile_catalogues()
    if arguments.command in ("test", "bench"):
        # As installing does. Where Python may write no bytecode, each new process would compile the core.
        compileall.compile_dir(PYCORE, quiet=1)
    if arguments.command == "test":
        return _test(arguments.rest)
    if arguments.command == "bench":
        from tools import bench

        return bench.main(arguments.rest)

    from pycore.cli import hosting
    from pycore.common.errors import InputError
    from tools.site import write_site

    try:
        write_site(out)
        print(f"The site is in {out}", flush=True)
        if arguments.command == "serve":
            hosting.serve(arguments.port, out)
    except InputError as error:
        sys.exit(str(error))
    return 0


def _test(pytest_arguments: list[str]) -> int:
    pytest = [sys.executable, "-m", "pytest", *(pytest_arguments or _SIDE_BY_SIDE)]
    commands = [*([] if pytest_arguments else [_BUILD, *_LINTERS]), pytest]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would spin on the others' processors
    running = list(map(subprocess.Popen, commands))
    failed = [command for command, process in zip(commands, running, strict=True) if process.wait()]
    for command in failed:
        print("Failed:", *command[1:], file=sys.stderr)
    return 1 if failed else 0
