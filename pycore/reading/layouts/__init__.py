"""The layouts, each of which proposes sketches of a table. None of them decides anything."""

from collections.abc import Iterator

from pycore.reading.layouts import counts, cross_table, long, row_per_rater, wide
from pycore.reading.layouts.keys import key_roles
from pycore.reading.model import Model
from pycore.reading.sketch import Sketch


def sketches(model: Model) -> Iterator[Sketch]:
    keyed = key_roles(model)
    for layout in (wide, long, row_per_rater, counts, cross_table):
        yield from layout.propose(model, keyed)
