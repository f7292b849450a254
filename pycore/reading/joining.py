"""One sheet or file per coder, stacked into one long table."""

from collections import Counter

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.columns import find_block, names_rows, naming_column
from pycore.reading.frame import Frame, find_frame
from pycore.reading.hints import share_with, tokens
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.spelling import fold, meaning
from pycore.reading.load.grid import Grid, GridBuilder
from pycore.reading.options import ReadingOptions
from pycore.reading.sample import Sample, spread_over
from pycore.reading.table import Table

_SAMPLED_ROWS = 400


class Sheets:
    """Lines are numbered on from one sheet to the next, so that each row has its own key."""

    def __init__(self, grids: dict[str, Grid], options: ReadingOptions) -> None:
        self.options = options
        self.tables: dict[str, Table] = {}
        self._lines = {name: grid.lines for name, grid in grids.items()}
        before = 0
        for name, grid in grids.items():
            numbered = grid._replace(lines=grid.lines + before)
            self.tables[name] = Table(numbered, find_frame(numbered, options), options._replace(columns={}))
            before = int(numbered.lines[-1])
        self.keys = {name: _key_column(table) for name, table in self.tables.items()}

    def coders(self) -> list[str]:
        """The largest set of sheets that have the same columns and list largely the same subjects."""
        shapes = {
            name: _shape(name, table) for name, table in self.tables.items() if self.keys[name] is not None
        }
        usual = Counter(shapes.values()).most_common(1)
        alike = [name for name, shape in shapes.items() if _overlap(set(shape), set(usual[0][0])) > 0.6]
        subjects = {name: self._subjects(name) for name in alike}
        sheets = Counter(subject for listed in subjects.values() for subject in listed)
        shared = {subject for subject, times in sheets.items() if times > 1}
        coders = [name for name in alike if len(subjects[name] & shared) >= max(2, 0.1 * len(subjects[name]))]
        plain = [
            name for name in coders if not share_with("computed", [name]) and not share_with("aside", [name])
        ]
        return plain if len(plain) > 1 else coders

    def _subjects(self, name: str) -> set[float | str]:
        table = self.tables[name]
        return set(map(meaning, table.grid.spell(table.codes(self.keys[name] or 0)[:20_000])))

    def hold_raters(self, names: list[str]) -> bool:
        """Whether each sheet has raters of its own, so that the sheets are not the raters."""
        table = self.tables[names[0]]
        if share_with("rater", names) > 0.5:
            return False
        block = find_block(table, [at for at in table.free if at != self.keys[names[0]]]).columns
        if len(block) < 2:
            return False
        if share_with("rater", [table.names[at] for at in block]) > 0.5:
            return True
        across = table.sample.row_cohesion(block)
        stacked = self.stacked(names)
        subjects = stacked.sample.label[:, 1:2]
        down = [stacked.sample.cohesion(subjects, [at]) for at in stacked.free[1:6]]
        return len(block) >= len(table.free) - 2 and across > max(0.15, 0.7 * sum(down) / max(len(down), 1))

    def stacked(self, names: list[str]) -> Table:
        """One table, whose first column names the sheet and whose second names the subject."""
        tables = [self.tables[name] for name in names]
        places = self._places(names)
        titles = {
            place: table.names[at]
            for table, found in zip(tables[::-1], places[::-1], strict=True)
            for at, place in found.items()
        }
        builder = GridBuilder()
        header, body, ignored = [], [], []
        start = 0
        for name, table, found in zip(names, tables, places, strict=True):
            cells = np.zeros((len(table.grid.cells), max(titles, default=1) + 1), np.int32)
            cells[:, list(found.values())] = builder.intern(table.grid.texts)[
                table.grid.cells[:, list(found)]
            ]
            cells[table.body, 0] = builder.intern([name])[0]
            builder.add_block(cells)
            header += [start + row for row in table.frame.header]
            ignored += [start + row for row in table.frame.ignored]
            body.append(start + table.body)
            start += len(cells)
        grid = builder.grid()._replace(lines=np.concatenate([table.grid.lines for table in tables]))
        rows = np.concatenate(body)
        sample = Sample.of(grid, np.sort(rows[spread_over(len(rows), _SAMPLED_ROWS)]))
        column_names = [titles.get(place, "") for place in range(grid.cells.shape[1])]
        problem = next((table.frame.problem for table in tables if table.frame.problem), None)
        stacked = Table(
            grid, Frame(header, rows, ignored, sample, column_names, problem=problem), self.options
        )
        stacked.lines = np.concatenate([self._lines[name] for name in names])
        return stacked

    def _places(self, names: list[str]) -> list[dict[int, int]]:
        """Where each sheet's columns go: by name, or by position where a name is the sheet's own."""
        everywhere = Counter(
            title for name in names for title in {fold(it) for it in self.tables[name].names}
        )
        same_width = len({len(self.tables[name].columns) for name in names}) == 1
        place_of: dict[object, int] = {}
        places = []
        for name in names:
            table, key = self.tables[name], self.keys[name]
            others = [at for at in table.columns if at != key]
            titles = unique_names([fold(table.names[at]) for at in others])
            matched = [
                title if everywhere[title] > 1 or not same_width else number
                for number, title in enumerate(titles)
            ]
            found = {
                at: place_of.setdefault(it, len(place_of) + 2) for at, it in zip(others, matched, strict=True)
            }
            places.append(found if key is None else {key: 1} | found)
        return places

    def unjoinable(self, names: list[str]) -> InputError | None:
        for name in names:
            if self.keys[name] is None:
                return InputError(
                    _(
                        "{name} has no column that names the subjects. "
                        "Coders are matched by it, never by the order of the rows.",
                        name=name,
                    )
                )
        return None


def _key_column(table: Table) -> int | None:
    sample, columns = table.sample, table.columns
    if len(columns) < 2 or not len(sample):
        return None
    names = [
        at
        for at in columns[:10]
        if names_rows(table, at, [other for other in columns if other != at])
        or (sample.unique[at] and (not sample.numeric[at] or at == columns[0]))
    ]
    return naming_column(table, names)


def _shape(name: str, table: Table) -> tuple[str, ...]:
    """A sheet's column names, without the sheet's own name in them."""
    if len(table.columns) == 2:
        return ("1", "2")
    own = {fold(token[0]) for token in tokens(name)}
    words = ([fold(token[0]) for token in tokens(table.name(at))] for at in table.columns)
    return tuple(" ".join(word for word in title if word not in own) for title in words)


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(min(len(one), len(other)), 2)
