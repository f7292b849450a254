"""A study's design as unrounded data: the keys that it adds to a result, and its rows of the CSV file."""

from collections.abc import Callable, Iterator
from typing import Any

from pycore.report.designs.study_design import StudyDesign
from pycore.report.findings import Findings

Record = dict[str, Any]
#: A measure, the item that it is about, and its figures.
Row = tuple[str, str, Record]


def design_record(design: StudyDesign, result_record: Callable[[Findings], Record]) -> Record:
    return {}


def design_rows(record: Record, result_rows: Callable[[Record], Iterator[Row]]) -> Iterator[Row]:
    yield from ()
