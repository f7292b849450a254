"""A table with its settings and analyses, and the files that it is saved as."""

from pycore.reading import File


def is_saved_study(source: object) -> bool:
    """Whether a text or file is meant as a saved study, whole or not. Only then is `saved` imported."""
    if isinstance(source, File):
        start = source.content[:9].lstrip(b"\xef\xbb\xbf \r\n")
        named = source.name.lower().endswith(".kappa.json")
        return named or (start.startswith(b"{") and b'"kappa_study"' in source.content)
    return isinstance(source, str) and source[:9].lstrip().startswith("{") and '"kappa_study"' in source
