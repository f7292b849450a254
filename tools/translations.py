"""The gettext catalogues: gathering their messages from the source, and compiling them."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

_ROOT = Path(__file__).parent.parent


def catalogue_files() -> list[Path]:
    return sorted((_ROOT / "pycore" / "locale").glob("*/LC_MESSAGES/messages.po"))


def load(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def source_messages() -> Catalog:
    """Read from the syntax trees, because Babel's own extractor misses a message nested in another."""
    found = Catalog()
    for function, literals in (*_python_calls(), *_template_calls()):
        if function == "_":
            found.add(literals[0])
        elif function == "ngettext":
            found.add((literals[0], literals[1]))
        elif function == "pgettext":
            found.add(literals[1], context=literals[0])
    return found


def update_catalogues() -> None:
    """Adds new messages, untranslated, and drops those that the source no longer has."""
    template = source_messages()
    for path in catalogue_files():
        catalogue = load(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            # Babel takes "100% agreement" for a %-format.
            message.flags.discard("python-format")
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, no_location=True, ignore_obsolete=True)


def compile_catalogues() -> None:
    for path in catalogue_files():
        compiled, target = io.BytesIO(), path.with_suffix(".mo")
        write_mo(compiled, load(path))
        if not target.exists() or target.read_bytes() != compiled.getvalue():
            target.write_bytes(compiled.getvalue())


def _python_calls() -> Iterator[tuple[str, list[str]]]:
    for path in sorted([*_ROOT.glob("pycore/**/*.py"), *_ROOT.glob("tools/**/*.py")]):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
                yield call.func.id, [str(each.value) for each in call.args if isinstance(each, ast.Constant)]


def _template_calls() -> Iterator[tuple[str, list[str]]]:
    for path in sorted(_ROOT.glob("web/*.html")):
        for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if isinstance(call.node, nodes.Name):
                yield call.node.name, [each.value for each in call.args if isinstance(each, nodes.Const)]
