"""Build, serve, test or benchmark the calculator. Every command does its own set-up."""

import argparse
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("This needs Python 3.11 or newer.")

from tools import provision
from tools.paths import DIST

_PACKAGE_GROUPS = {"test": ["test"], "bench": ["test", "bench", "peers"]}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=DIST, help="where to write the site (default: dist)")
    parser.set_defaults(command="build")
    commands = parser.add_subparsers(dest="command")
    build = commands.add_parser("build", help="write the static site (the default)")
    build.add_argument("--out", type=Path, default=argparse.SUPPRESS, help="where to write it")
    serve = commands.add_parser("serve", help="build the site and serve it on this computer")
    serve.add_argument("--port", type=int, default=8000)
    commands.add_parser("test", help="run the linters and all tests, or only pytest with the arguments given")
    commands.add_parser("bench", help="run all benchmarks, or the one named")
    commands.add_parser("messages", help="bring the translation catalogues up to date with the source")
    arguments, rest = parser.parse_known_args()
    arguments.rest = rest
    if arguments.rest and arguments.command not in ("test", "bench"):
        parser.error(f"unrecognized arguments: {' '.join(arguments.rest)}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    provision.set_up(*_PACKAGE_GROUPS.get(arguments.command, ()))
    if not provision.inside_environment():
        provision.restart_inside_environment([__file__, *sys.argv[1:]])
    from tools import commands  # needs the packages that were just installed

    return commands.run(arguments)


if __name__ == "__main__":
    sys.exit(main())
