"""Tables as people have them, into ratings."""

from collections import Counter

import numpy as np

from pycore.errors import InputError
from pycore.messages import _
from pycore.ratings import Ratings
from pycore.reading.delimited import grid_of_text
from pycore.reading.files import text_of
from pycore.reading.grid import distinct
from pycore.reading.limits import LIMITS, check_size
from pycore.reading.objects import grid_of_object
from pycore.reading.options import LabelOptions, ReadingOptions
from pycore.reading.results import Column, File, Layout, Reading, Row, Variable
from pycore.reading.spelling import MISSING_MARKS, meaning

__all__ = ["LIMITS", "File", "LabelOptions", "Reading", "ReadingOptions", "check_size", "read", "text_of"]


def read(source: object, options: ReadingOptions = ReadingOptions()) -> Reading:  # noqa: B008
    """Read a table that has a header and subject names."""
    if isinstance(source, File):
        source = text_of(source, options)
    grid = grid_of_text(source, None) if isinstance(source, str) else grid_of_object(source)
    if min(grid.cells.shape) < 2:
        raise InputError(_("There are no ratings to read."))
    header, subjects, body = grid.row(0), grid.spell(grid.cells[1:, 0]), grid.cells[1:, 1:]
    found, index = distinct(body)
    meanings = [meaning(text) for text in grid.spell(found)]
    numbers = np.array([value if isinstance(value, float) else np.nan for value in meanings])[index]
    totals = Counter(numbers.sum(axis=1).tolist())
    counts = options.format == "counts" or (options.format == "auto" and len(totals) == 1)
    if counts:
        subject, category = np.nonzero(numbers > 0)
        ratings = Ratings(
            subjects, tuple(header[1:]), subject.astype(np.int32), category.astype(np.int32),
            count=numbers[subject, category],
        )  # fmt: skip
    else:
        present = np.array([value not in MISSING_MARKS for value in meanings])
        subject, rater = np.nonzero(present[index])
        used, labels = distinct(body[subject, rater])
        ratings = Ratings(
            subjects, tuple(grid.spell(used)), subject.astype(np.int32), labels, tuple(header[1:]),
            rater.astype(np.int32),
        )  # fmt: skip
    columns = tuple(
        Column(str(at + 1), name, "rating" if at else "subject", _("Found from the table's shape."))
        for at, name in enumerate(header)
    )
    rows = tuple(Row(str(at + 1), "data" if at else "header", tuple(grid.row(at))) for at in range(2))
    layout = Layout("counts" if counts else "ratings", "columns", "none", grid.separator, columns, rows)
    return Reading(layout, (Variable("", ratings, grid.lines[1:].tolist()),))
