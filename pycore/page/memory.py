"""Which settings belong to which table.

The page keeps this memory as JSON and sends it with each table, so it outlives the worker and a reload. A
table has its settings through any edit, and gets them back when it returns. No other table gets them unasked.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from pycore.common.errors import Choice
from pycore.common.interval_options import IntervalOptions
from pycore.common.messages import Language, _
from pycore.page import likeness
from pycore.page.answers import Answer, answer_in, holds
from pycore.page.changes import Change, changed
from pycore.page.source import DESIGN, Source
from pycore.reading.results import Layout, Question
from pycore.study.settings import LAYOUT_SETTINGS

#: These hold for whatever is pasted. All others belong to one table.
GENERAL = (*IntervalOptions._fields, "lang", "scale", "decimals", "no_interval")
#: These would not suit another table even if it has the same headers.
_NOT_LENT = ("rows", "separator", "encoding", "sheet", "allow_uneven", "duplicates", "variable")
#: Among changes that come together, the sheet says whose the others are, and they would undo a Design.
_TURNS: dict[tuple[str, ...], int] = {("sheet",): -1, (DESIGN,): 1}
_MOST_TABLES = 12


class Remembered(TypedDict, total=False):
    settings: dict[str, Any]
    answers: list[Answer]
    #: What it is known by: its files' checksums and its sheet, or its first lines.
    files: list[int]
    sheet: str | None
    outline: list[int]
    headers: int | None
    #: The surroundings of each line that has a role, and the number of lines.
    rows: dict[str, list[int]]
    length: int


class Memory:
    def __init__(
        self, kept: Mapping[str, Any], language: Language, source: Source, *, is_new: bool = False
    ) -> None:
        """A saved study brings its own settings when it is first seen, and each time that it is opened."""
        self._language, self._source = language, source
        self._general: dict[str, Any] = dict(kept.get("general", {}))
        if kept.get("language") != language:
            self._general.pop("lang", None)  # the write-up follows the page into another language
        self._others: list[Remembered] = list(kept.get("tables", ()))
        self._table = self._recalled()
        if source.saved and (is_new or self._table.get("files") != list(source.files)):
            self._general = {name: value for name, value in source.saved.items() if name in GENERAL}
            self._start_afresh()

    @property
    def settings(self) -> dict[str, Any]:
        return self._general | self._table["settings"]

    @property
    def headers(self) -> int | None:
        return self._table.get("headers")

    @property
    def answers(self) -> list[Answer]:
        return self._table.get("answers", [])

    def change(self, changes: Sequence[Change], question: Question | None = None) -> None:
        """An empty path takes back all that was set for the table. The changes may answer a `question`."""
        answer = answer_in(changes, question, self.settings) if question else None
        for path, value in sorted(changes, key=lambda change: _TURNS.get(tuple(change[0]), 0)):
            if not path:
                self._start_afresh()
            elif path[0] in GENERAL:
                self._general = changed(self._general, path, value)
            else:
                if path[0] == "sheet":
                    self._turn_to(value or None)
                self._table["settings"] = changed(self._table["settings"], path, value)
                if path[0] in LAYOUT_SETTINGS:
                    self.forget_design()
        answers = [each for each in self.answers if not answer or each["label"] != answer["label"]]
        self._table["answers"] = [each for each in (*answers, answer) if each and holds(each, self.settings)]

    def forget_design(self) -> None:
        self._table["settings"].pop(DESIGN, None)

    def note(self, layout: Layout) -> None:
        """What only reading the table could tell."""
        names = [column.name for sheet in layout.shown[:1] if sheet.header for column in sheet.columns]
        self._table["headers"] = likeness.checksum("\t".join(names)) if names else None
        self._table["sheet"] = layout.sheet

    def offer(self) -> Choice | None:
        """The settings of an earlier table with the same headers, which this one may be a correction of."""
        if self.headers is None or _lent(self._table):
            return None
        lent = (_lent(table) for table in self._others if table.get("headers") == self.headers)
        return next((Choice(_("Use the same settings"), each) for each in lent if each), None)

    def kept(self) -> dict[str, Any]:
        table, text = self._table, self._source.text
        table["files"] = list(self._source.files)
        if text is not None:
            table["outline"] = likeness.outline(text)
            if rows := table["settings"].get("rows"):
                lines = likeness.lines_of(text)
                table["rows"] = {line: likeness.surroundings(lines, int(line) - 1) for line in rows}
                table["length"] = len(lines)
        tables = [each for each in (table, *self._others) if each["settings"]]
        return {"language": self._language, "general": self._general, "tables": tables[:_MOST_TABLES]}

    def _start_afresh(self) -> None:
        given = self._source.saved or changed({}, ["sheet"], self._table["settings"].get("sheet"))
        self._table["settings"] = {
            name: value for name, value in given.items() if name not in (*GENERAL, "site")
        }

    def _recalled(self) -> Remembered:
        files, text = list(self._source.files), self._source.text
        outline = likeness.outline(text or "")
        for place, table in enumerate(self._others):
            if files and table["files"] == files:
                return self._others.pop(place)
            known = table.get("outline")
            if known is not None and len(known) < 2 and (known != outline or text is None):
                # People choose the format first, and then paste, type or open their table.
                return {
                    "settings": changed({}, ["format"], self._others.pop(place)["settings"].get("format"))
                }
            if known is not None and text is not None and likeness.is_edit(known, outline):
                del self._others[place]
                settings = changed(table["settings"], ["rows"], _moved_rows(table, text))
                return {"settings": settings, "answers": table.get("answers", [])}
        return {"settings": {}}

    def _turn_to(self, sheet: str | None) -> None:
        """Each sheet of a workbook is a table of its own."""

        def is_it(table: Remembered) -> bool:
            named = (table.get("sheet"), table["settings"].get("sheet"))
            return table["files"] == list(self._source.files) and sheet in named

        self._table["files"] = list(self._source.files)
        tables = [self._table, *self._others]
        self._table = next(filter(is_it, tables), None) or {"settings": {}}
        self._others = [table for table in tables if table is not self._table]


def _lent(table: Remembered) -> dict[str, Any]:
    return {name: value for name, value in table["settings"].items() if name not in _NOT_LENT}


def _moved_rows(table: Remembered, text: str) -> dict[str, str]:
    """The rows' roles, each on the line where its row now stands."""
    roles, moved = table["settings"].get("rows", {}), {}
    lines = likeness.lines_of(text) if roles else []
    for line, role in roles.items():
        place = likeness.followed(lines, int(line) - 1, table["rows"][line], len(lines) - table["length"])
        if place is not None:
            moved[str(place + 1)] = role
    return moved
