"""A tool's export as a plain table, without what it marks as no rating."""

import re
from collections import Counter

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _, ngettext
from pycore.reading.load.grid import Grid, Mask, distinct
from pycore.reading.load.tools import Tool, field_roles, tool_of
from pycore.reading.results import Note
from pycore.reading.wording import listing

#: Stretches of text or sound, or regions of an image, as JSON.
SPANS = (
    r'\[\s*(?:\[\s*\d+\s*,\s*\d+\s*,\s*"|\{[^{}]*?"(?:start|start_offset|startOffset|points|width|rle)"\s*:)'
)
#: Label Studio puts a folder and a random prefix before an uploaded file's name, and wraps stars and numbers.
_WRAPPED = r'/data/upload/(?:\d+/)?(?:[0-9a-f]{8}-)?(.+)|\[\{"(?:rating|number)":\s*([-\d.]+)\}\]'
_LABEL_FIELD = r"(?i)labels?|ratings?|choices?|category|class"
_JUDGED_ROWS = 200


def as_plain_table(grid: Grid) -> Grid:
    if len(grid.cells) < 2:
        return grid
    if tool := tool_of(grid.row(0)):
        grid = _without_marked_rows(_with_one_header(grid, tool), tool)
        grid = grid.respelled([_unwrapped(text) if text[:1] in "/[" else text for text in grid.texts])
    first = grid.cells[:_JUDGED_ROWS, :_JUDGED_ROWS]
    texts = {code: grid.texts[code] for code in distinct(first)[0].tolist()}
    if spans := [code for code, text in texts.items() if text[:1] == "[" and re.match(SPANS, text)]:
        return _without_spans(grid, np.flatnonzero(np.isin(first, spans).any(axis=0)).tolist())
    return grid


def _unwrapped(text: str) -> str:
    match = re.fullmatch(_WRAPPED, text)
    return match[1] or match[2] if match else text


def _with_one_header(grid: Grid, tool: Tool) -> Grid:
    """Qualtrics numbers its questions in the first row, words them in the second, and may add a third."""
    header = grid.row(0)
    if tool.dated:
        dates = grid.spell(grid.cells[1:3, header.index(tool.dated)])
        further = [row for row, date in enumerate(dates, 1) if date[:1] == "{" or not re.search(r"\d", date)]
        if further[:1] == [1] and dates[0][:1] != "{":
            uses = Counter(wording := grid.row(1))
            for at, (name, words) in enumerate(zip(header, wording, strict=True)):
                if re.fullmatch(r"(\d+_)?Q[\d._#]+(_TEXT)?", name) and words and uses[words] == 1:
                    grid.cells[0, at] = grid.cells[1, at]
        grid = grid.only(~np.isin(np.arange(len(grid.cells)), further))
    return grid._replace(header_rows=1)


def _without_marked_rows(grid: Grid, tool: Tool) -> Grid:
    marked: Mask = np.zeros(len(grid.cells), np.bool_)
    marks = []
    for field, values in tool.marks.items():
        for at, name in enumerate(grid.row(0)):
            if re.fullmatch(field, name):
                codes, index = distinct(grid.cells[1:, at])
                found = np.array(
                    [bool(re.fullmatch(values, it, re.IGNORECASE)) for it in grid.spell(codes)], np.bool_
                )
                marked[1:] |= found[index]
                marks += [f"{name} = {text}" for text in grid.spell(codes[found])]
    if not marks:
        return grid
    message = ngettext(
        "{n} row was left out, because {tool} marks it as no rating: {marks}.",
        "{n} rows were left out, because {tool} marks them as no rating: {marks}.",
        int(marked.sum()),
        tool=tool.name,
        marks=listing(marks),
    )
    return grid.only(~marked).noted(Note("ignored", message))


def _without_spans(grid: Grid, columns: list[int]) -> Grid:
    header = grid.row(0)
    names = listing([header[at] for at in columns])
    if not _has_labels(grid, header, columns):
        message = _(
            "This table seems to hold spans, which mark stretches of text or regions ({columns}). "
            "Kappa needs a label from each rater for each whole subject.",
            columns=names,
        )
        return grid._replace(problem=InputError(message))
    grid.cells[1:, columns] = 0
    message = _("Spans are no ratings of a whole subject, and were left out: {columns}.", columns=names)
    return grid.noted(Note("doubt", message))


def _has_labels(grid: Grid, header: list[str], spans: list[int]) -> bool:
    """Whether whole subjects are rated beside the spans."""
    roles, body = field_roles(header), grid.cells[1:]
    if "_view_id" in header and any("manual" in it for it in grid.spell(body[:, header.index("_view_id")])):
        return False
    subject = body[:, roles.index("subject")].tolist() if "subject" in roles else []
    for at, role in enumerate(roles):
        codes = body[:, at].tolist()
        differs = len(set(zip(subject, codes, strict=False))) > len(set(subject))
        named = role == "rating" or (role is None and (differs or re.fullmatch(_LABEL_FIELD, header[at])))
        if at not in spans and named and 1 < len(set(codes)) <= len(codes) / 2:
            return True
    return False
