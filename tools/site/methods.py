"""The site's page of methods, made from the manual so that a write-up can cite what the manual says."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import StrictUndefined, Template
from markdown_it import MarkdownIt
from markdown_it.token import Token

from pycore.version import __version__
from tools.paths import ROOT, WEB

_CHAPTERS = ("methods", "intervals", "designs", "sets", "planning", "other-software")
# These tell how to use a feature. Only their section of methods is taken.
_IN_PART = ("designs", "sets", "planning")
_TITLE_AND_METHODS = re.compile(r"\A(# [^\n]*\n).*?^## Methods?\n(.*?)(?=^## |\Z)", re.DOTALL | re.MULTILINE)
_LINK_TO_MANUAL = re.compile(r"(?:([\w./-]+)\.md)?(?:#(.*))?")

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Heading(NamedTuple):
    anchor: str
    title: str


class Chapter(NamedTuple):
    name: str
    tokens: list[Token]
    #: Its title, then its sections.
    outline: list[Heading]


def methods_page(head: str, style: str) -> str:
    chapters = [_chapter(name, _text(name)) for name in _CHAPTERS]
    anchors = {str(token.attrs.get("id")) for chapter in chapters for token in chapter.tokens}
    for chapter in chapters:
        for token in chapter.tokens:
            token.children = token.children and list(_relinked(token.children, chapter.name, anchors))
    template: Template = Template(
        (WEB / "methods/page.html").read_text("utf-8"), autoescape=True, undefined=StrictUndefined
    )
    return template.render(
        head=head,
        style=style,
        version=__version__,
        outlines=[chapter.outline for chapter in chapters],
        chapters=[_html(chapter.tokens) for chapter in chapters],
    )


def _text(name: str) -> str:
    text = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    if name not in _IN_PART:
        return text
    if not (part := _TITLE_AND_METHODS.match(text)):
        raise ValueError(f"docs/{name}.md needs a title and a section headed Methods")
    return part[1] + re.sub(r"^###", "##", part[2], flags=re.MULTILINE)


def _chapter(name: str, text: str) -> Chapter:
    """With its headings one level lower, under the page's own."""
    tokens, outline = _MARKDOWN.parse(text), []
    for position, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(child.content for child in tokens[position + 1].children or ())
            anchor = name if token.tag == "h1" else f"{name}-{_slug(title)}"
            token.attrSet("id", anchor)
            if token.tag in ("h1", "h2"):
                outline.append(Heading(anchor, title))
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{int(token.tag[1]) + 1}"
        elif alignment := token.attrs.pop("style", None):  # the page's policy forbids inline styles
            token.attrSet("class", str(alignment).removeprefix("text-align:"))
    return Chapter(name, tokens, outline)


def _slug(title: str) -> str:
    """As GitHub makes them, which is what the manual's links use."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def _relinked(tokens: Sequence[Token], chapter: str, anchors: set[str]) -> Iterator[Token]:
    """Links within the manual lead to a place on this page, or become plain text if it has none."""
    is_dropped = False
    for token in tokens:
        if token.type == "link_open" and "://" not in (address := str(token.attrs["href"])):
            link = _LINK_TO_MANUAL.fullmatch(address)
            anchor = link and "-".join(filter(None, [link[1] or chapter, link[2]]))
            token.attrSet("href", f"#{anchor}")
            is_dropped = not anchor or anchor not in anchors
        if not (is_dropped and token.type in ("link_open", "link_close")):
            yield token
        is_dropped = is_dropped and token.type != "link_close"


def _html(tokens: Sequence[Token]) -> str:
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # What is wider than a phone scrolls by itself, and the keyboard must be able to reach it.
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>').replace(
        "</table>", "</table></div>"
    )
    return html.replace("<pre>", '<pre class="wide" tabindex="0">')
