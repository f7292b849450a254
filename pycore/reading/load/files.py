"""A file's bytes into text or sheets."""

import io
import re

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading.load.grid import Grid
from pycore.reading.load.limits import check_cells, check_size, check_unpacked_size
from pycore.reading.load.objects import grid_of_rows
from pycore.reading.options import ReadingOptions
from pycore.reading.results import File

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    "PDF": (b"%PDF",),
    "SPSS": (b"$FL2", b"$FL3"),
    "Stata": (b"<stata_dta>",),
    "R": (b"RDX2", b"RDX3", b"X\n\0\0"),
    "SAS": (b"\0" * 12 + b"\xc2\xea\x81\x60", b"HEADER RECORD*"),
    "Parquet": (b"PAR1",),
    "SQLite": (b"SQLite format",),
    "RTF": (b"{\\rtf",),
    "PNG": (b"\x89PNG",),
    "JPEG": (b"\xff\xd8\xff",),
    "gzip": (b"\x1f\x8b",),
}
_MARKUP = {
    "HTML": re.compile(r"\s*<(?:!doctype|html|table)", re.IGNORECASE),
    "XML": re.compile(r"\s*<\?xml"),
    "JSON": re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:'),
}
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")
_TOO_MANY_CELLS = re.compile(r"(\d+) cells requested")
_UNICODE = ["utf_8", "utf_16", "utf_32"]


def text_of(file: File, options: ReadingOptions) -> str | None:
    """The text of a text file, or None for a workbook."""
    check_size(len(file.content))
    if file.content.startswith((_ZIP, _COMPOUND)):
        return None
    for kind, starts in _OTHER_KINDS.items():
        if file.content.startswith(starts):
            raise _other_kind(file, kind)
    text = _decoded(file, options).removeprefix("\ufeff")
    if len(_CONTROL.findall(text[:4096].rstrip("\0"))) > len(text[:4096]) // 100:
        raise _unreadable(file)
    for kind, start in _MARKUP.items():
        if start.match(text):
            raise _other_kind(file, kind)
    return text


def _decoded(file: File, options: ReadingOptions) -> str:
    if options.encoding:
        try:
            return file.content.decode(options.encoding)
        except (LookupError, ValueError):
            raise _other_encoding(file, options.encoding) from None
    from charset_normalizer import from_bytes

    # Labels are not prose, so their "mess" must not rule an encoding out. Offered two code pages, the
    # library picks the wrong one for small files, so it gets the one that suits the user's language.
    code_page = "cp1250" if options.lang == "pl" else "cp1252"
    best = from_bytes(
        file.content, cp_isolation=[*_UNICODE, code_page], threshold=10, preemptive_behaviour=False
    ).best()
    if best is None:
        raise _unreadable(file) if b"\0" in file.content else _other_encoding(file, code_page)
    return str(best)


def _other_encoding(file: File, tried: str) -> InputError:
    message = _("{file} cannot be read as {encoding} text.", file=file.name, encoding=tried)
    others = (name for name in ("utf-8", "cp1250", "cp1252") if name != tried)
    return InputError(
        message, [Choice(_("Try {encoding}", encoding=name), {"encoding": name}) for name in others]
    )


def _other_kind(file: File, kind: str) -> InputError:
    return InputError(
        _(
            "{file} is in {kind} format, which cannot be read here. "
            "Save the table as CSV or Excel, or copy it and paste it.",
            file=file.name,
            kind=kind,
        )
    )


def _unreadable(file: File) -> InputError:
    return InputError(
        _(
            "{file} is damaged, or is neither text nor a workbook. "
            "Save the table again as CSV or Excel, or copy it and paste it.",
            file=file.name,
        )
    )


class Workbook:
    """The visible worksheets of an xlsx, xls or ods file, each read when it is first asked for."""

    def __init__(self, file: File) -> None:
        import python_calamine as calamine

        self._file = file
        self._grids: dict[str, Grid] = {}
        if file.content.startswith(_ZIP):
            _check_archive(file)
        try:
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        except calamine.CalamineError as error:
            locked = (
                isinstance(error, calamine.PasswordError)
                or "EncryptedPackage".encode("utf-16-le") in file.content
            )
            raise (_locked(file) if locked else _unreadable(file)) from None
        sheets = [
            sheet for sheet in self._book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        visible = [sheet for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        self.names = tuple(sheet.name for sheet in visible or sheets)

    def grid(self, name: str) -> Grid:
        from python_calamine import CalamineError

        if name not in self._grids:
            try:
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            except CalamineError as error:
                if requested := _TOO_MANY_CELLS.search(str(error)):
                    check_cells(int(requested[1]))
                raise _unreadable(self._file) from None
            last_row, last_column = sheet.end or (0, 0)
            check_cells((last_row + 1) * (last_column + 1))
            self._grids[name] = grid_of_rows(sheet.iter_rows() if sheet.end else [])
        return self._grids[name]


def _locked(file: File) -> InputError:
    return InputError(
        _(
            "{file} is protected by a password. Save a copy without one, or copy the table and paste it.",
            file=file.name,
        )
    )


def _check_archive(file: File) -> None:
    import zipfile

    try:
        members = zipfile.ZipFile(io.BytesIO(file.content)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _unreadable(file) from None
    check_unpacked_size(sum(member.file_size for member in members))
    names = {member.filename for member in members}
    if "word/document.xml" in names:
        raise _other_kind(file, "Word")
    if "content.xml" not in names and not any(name.startswith("xl/") for name in names):
        raise _other_kind(file, "ZIP")
