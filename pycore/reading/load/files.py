"""A file's bytes into text, unless they are a workbook or hold no table."""

import re

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading.load.limits import LIMITS, check_size
from pycore.reading.options import ReadingOptions
from pycore.reading.results import File

ZIP = b"PK\x03\x04"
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
}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "cp1250")


def text_of(file: File, options: ReadingOptions) -> str | None:
    """The text of a text file, or None for a workbook."""
    check_size(len(file.content))
    if file.content.startswith((ZIP, _COMPOUND)):
        return None
    for kind, starts in _OTHER_KINDS.items():
        if file.content.startswith(starts):
            raise other_kind(file, kind)
    text = _decoded(file, options).removeprefix("\ufeff")
    for kind, start in _MARKUP.items():
        if start.match(text):
            raise other_kind(file, kind)
    return text


def _decoded(file: File, options: ReadingOptions) -> str:
    import chardet

    # Offered every code page there is, the library would garble small tables.
    encoding = (
        options.encoding
        or chardet.detect(
            file.content,
            max_bytes=LIMITS.bytes,
            include_encodings=_ENCODINGS,
            no_match_encoding="utf-8",
            compat_names=False,
        )["encoding"]
    )
    if encoding is None:
        raise unreadable(file)
    try:
        return file.content.decode(encoding)
    except (LookupError, ValueError):
        raise _other_encoding(file, encoding) from None


def _other_encoding(file: File, tried: str) -> InputError:
    message = _("{file} cannot be read as {encoding} text.", file=file.name, encoding=tried)
    others = (name for name in ("utf-8", "cp1250", "cp1252") if name != tried)
    return InputError(
        message, [Choice(_("Try {encoding}", encoding=name), {"encoding": name}) for name in others]
    )


def other_kind(file: File, kind: str) -> InputError:
    return InputError(
        _(
            "{file} is in {kind} format, which cannot be read here. "
            "Save the table as CSV or Excel, or copy it and paste it.",
            file=file.name,
            kind=kind,
        )
    )


def unreadable(file: File) -> InputError:
    return InputError(
        _(
            "{file} is damaged, or is neither text nor a workbook. "
            "Save the table again as CSV or Excel, or copy it and paste it.",
            file=file.name,
        )
    )


def locked(file: File) -> InputError:
    return InputError(
        _(
            "{file} is protected by a password. Save a copy without one, or copy the table and paste it.",
            file=file.name,
        )
    )
