"""Tables as people have them, into ratings.

    input -> Grid -> FramedTable -> Sketch -> Design -> Entries -> Variable
           load     frames         layouts   choose    build      labels

The design is guessed from a bounded sample of rows; the whole table is touched only by numpy.
"""

from pycore.reading import driver
from pycore.reading.design import Design
from pycore.reading.labels.options import LabelOptions
from pycore.reading.load import Book, load
from pycore.reading.load.files import text_of
from pycore.reading.load.limits import LIMITS, check_size
from pycore.reading.options import ReadingOptions
from pycore.reading.results import File, Reading

__all__ = [
    "LIMITS",
    "Design",
    "File",
    "LabelOptions",
    "Reading",
    "ReadingOptions",
    "check_size",
    "read",
    "text_of",
]

_GUESS_EVERYTHING = ReadingOptions()


def read(
    source: object, options: ReadingOptions = _GUESS_EVERYTHING, design: Design | None = None
) -> Reading:
    """Read text, a `File`, a list of files, rows, columns, an array, a DataFrame or a reading's `books`.

    With a `design`, nothing is guessed. Raises `InputError` only if there is no table at all, or none that
    the design or the options describe. Any other fault is the `problem` of the reading or of a variable,
    beside as much as could be read.
    """
    is_loaded = isinstance(source, list) and bool(source) and isinstance(source[0], Book)
    books = source if is_loaded and isinstance(source, list) else load(source, options)
    reading = driver.stored(books, options, design) if design else driver.guessed(books, options)
    return reading._replace(source=source, books=books)
