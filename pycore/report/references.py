"""Citations in the text, and the APA 7 reference list that follows from them."""

from collections.abc import Iterable, Iterator

from pycore.common.messages import Message, _
from pycore.report.document import Paragraph
from pycore.report.text import Cite, Span, italic, span
from pycore.report.works import WORKS, Work


def cite(key: str) -> Cite:
    """Authors and year, to stand inside brackets."""
    work = WORKS[key]
    first, *others = (author.split(",")[0] for author in work.authors.split("; "))
    year = str(work.year)
    if len(others) > 1:
        return Cite(key, _("{first} et al., {year}", first=first, year=year))
    if others:
        return Cite(key, _("{first} & {second}, {year}", first=first, second=others[0], year=year))
    return Cite(key, f"{first}, {year}")


def cited(tree: object) -> list[str]:
    """The works that any part of a document cites, in the order of a reference list."""
    return sorted(set(_citations(tree)), key=lambda key: _order(WORKS[key]))


def reference_list(keys: Iterable[str]) -> list[Paragraph]:
    return [Paragraph(_reference(WORKS[key]), "reference") for key in keys]


def _order(work: Work) -> tuple[str, int]:
    return (work.authors or work.title).replace(",", "").replace("'", ""), work.year


def _citations(node: object) -> Iterator[str]:
    if isinstance(node, Cite):
        yield node.work
    elif isinstance(node, Message):
        yield from _citations(list(node.values.values()))
    elif isinstance(node, tuple | list):
        for child in node:
            yield from _citations(child)


def _reference(work: Work) -> Span:
    if work.version:
        return span(italic(work.title), f" (Version {work.version}) [Computer software]. (n.d.).")
    *others, last = work.authors.split("; ")
    opening = f"{', '.join([*others, '& ' + last]) if others else last} ({work.year}). "
    if not work.journal:
        edition = f" ({work.edition} ed.)" if work.edition else ""
        return span(opening, italic(work.title), f"{edition}. {work.publisher}.")
    if not work.volume:
        return span(f"{opening}{work.title}. In ", italic(work.journal), f" (pp. {work.pages}).")
    return span(
        f"{opening}{work.title}. ",
        italic(f"{work.journal}, {work.volume}"),
        f"({work.issue}), {work.pages}. ",
        Span([f"https://doi.org/{work.doi}"], "link"),
    )
