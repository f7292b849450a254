"""Writes a result without ever losing what was there."""

import csv
import io
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from pycore.common.errors import InputError
from pycore.common.messages import LANGUAGES, _

#: Files with these endings hold no ratings, so they can be replaced unseen.
_DOCUMENTS = ("docx", "tex", "bib", "r", "py", "svg")
_ENDINGS = (*_DOCUMENTS, "md", "csv", "json", "xlsx", "xls", "ods", "doc", "pdf", "png")
#: The endings of the kinds that are neither named after theirs nor figures.
_ENDING_OF = {"txt": "txt", "disputes": "csv", "consensus": "csv", "study": "json"}
_OUR_RESULTS = re.compile(
    r'\Avariable[,;]measure[,;]item[,;]|^ +"reading_notes": \[|\A\{\s+"kappa_study":', re.M
)


def kind_asked_for(kind: str | None, name: str | None) -> str | None:
    """The kind of file that `--to` and the output's name ask for, which must not contradict each other."""
    if not name:
        return kind
    ending = Path(name).suffix[1:].lower()
    named = "study" if name.lower().endswith(".kappa.json") else ending or "txt"
    fitting = _ENDING_OF.get(kind, kind if kind in _ENDINGS else "svg") if kind else ending
    if kind and named not in (kind, fitting) and (ending in _ENDINGS or kind == "docx"):
        raise InputError(
            _(
                "The name “{name}” does not fit a file of the kind “{kind}”. Change one of them.",
                name=name,
                kind=kind,
            )
        )
    return kind or named


def spare_inputs(name: str, inputs: list[str]) -> None:
    """Refuses an output that is an input under any name. With none, standard input is the input."""
    with suppress(OSError):  # what cannot be found cannot be overwritten
        target = Path(name).stat()
        sources = [Path(each).stat() for each in inputs] or [os.fstat(sys.stdin.fileno())]
        if Path(name).is_file() and any(os.path.samestat(target, source) for source in sources):
            raise InputError(_("The output would overwrite the ratings. Choose another name."))


def write(content: bytes, name: str | None) -> None:
    if not name:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        path = Path(name)
        if path.exists() and not path.is_file():  # a device or a pipe
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        text = _("The file “{name}” cannot be written: {cause}.", name=name, cause=error.strerror)
        raise InputError(text) from error


def _replace(path: Path, content: bytes) -> None:
    if path.exists():
        # Opened for writing too, since a rename would ignore that the file is read-only.
        with path.open("r+b") as old:
            if path.suffix[1:].lower() not in _DOCUMENTS and _is_users_table(old.read(), content):
                text = _(
                    "“{name}” may hold your data, so it was left alone. Choose another name, or delete it.",
                    name=path.name,
                )
                raise InputError(text)
    draft = path.with_name(f".fleiss-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_users_table(old: bytes, new: bytes) -> bool:
    text = old.decode("utf-8-sig", errors="replace")
    first, *rest = text.strip().splitlines() or [""]
    if old == new or not (rest or first.startswith(("[", "{"))) or _OUR_RESULTS.search(text):
        return False
    if first.lstrip("# ") in (_("Inter-rater agreement").say(language) for language in LANGUAGES):
        return False
    replacement = new.decode("utf-8-sig", errors="replace")
    # A worksheet of ours becomes the user's once they fill in a column that we leave empty.
    is_our_worksheet = old.startswith(new[:3]) and replacement.startswith(f"{first}\r\n")
    return not (is_our_worksheet and set() < _empty_columns(replacement) <= _empty_columns(text))


def _empty_columns(sheet: str) -> set[int]:
    header = sheet.partition("\n")[0]
    names, *rows = csv.reader(io.StringIO(sheet, newline=""), delimiter=max(",;", key=header.count))
    return set(range(len(names))) - {column for row in rows for column, cell in enumerate(row) if cell}
