"""Runs a command, and turns whatever stops it into a message and an exit status."""

import os
import sys
from collections.abc import Sequence

_BAD_INPUT = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        print(f"fleiss: {error}", file=sys.stderr)
        return _BAD_INPUT


def _run(argv: Sequence[str] | None) -> int:
    # The matrices are small: more threads only cost time, and on a busy machine nearly double it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Once it has freed a block this large, glibc reuses smaller ones instead of mapping each anew.
    bytes(30_000_000)
    # Imported here, so that Ctrl-C is quiet from the start.
    from pycore.cli.arguments import parser
    from pycore.cli.summary import with_flags
    from pycore.common.errors import InputError
    from pycore.common.messages import LANGUAGES

    arguments = parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except InputError as error:
        language = vars(arguments).get("lang") or LANGUAGES[0]
        print(with_flags(error.message, error.choices, language), file=sys.stderr)
        return _BAD_INPUT
    return 0
