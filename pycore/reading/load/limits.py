"""How much input is accepted."""

from typing import NamedTuple

from pycore.common.errors import InputError
from pycore.common.messages import _

_MEGABYTE = 1_000_000


class Limits(NamedTuple):
    bytes: int = 100 * _MEGABYTE
    unpacked_bytes: int = 300 * _MEGABYTE
    #: Rows times columns, empty cells included.
    cells: int = 25_000_000
    columns: int = 200_000
    distinct_cells: int = 3_000_000
    ratings: int = 5_000_000
    raters: int = 2_000
    categories: int = 1_000
    variables: int = 500
    json_values: int = 6_000_000
    nesting: int = 30


LIMITS = Limits()


def check_size(n_bytes: int) -> None:
    """Refuse an input of this size if it is over the limit, so that nobody has to load it first."""
    if n_bytes > LIMITS.bytes:
        raise InputError(
            _("The input is larger than the limit of {limit} MB.", limit=LIMITS.bytes // _MEGABYTE)
        )


def check_unpacked_size(n_bytes: int) -> None:
    if n_bytes > LIMITS.unpacked_bytes:
        raise InputError(
            _(
                "The workbook unpacks to more than the limit of {limit} MB. Save the ratings as CSV.",
                limit=LIMITS.unpacked_bytes // _MEGABYTE,
            )
        )


def check_cells(cells: int) -> None:
    if cells > LIMITS.cells:
        raise InputError(_("The table has more than the limit of {limit} cells.", limit=LIMITS.cells))


def check_columns(columns: int) -> None:
    if columns > LIMITS.columns:
        raise InputError(_("The table has more than the limit of {limit} columns.", limit=LIMITS.columns))


def check_distinct_cells(cells: int) -> None:
    if cells > LIMITS.distinct_cells:
        raise InputError(
            _("The table has more than the limit of {limit} different values.", limit=LIMITS.distinct_cells)
        )


def check_json_values(values: int) -> None:
    if values > LIMITS.json_values:
        raise InputError(
            _(
                "This JSON has more than the limit of {limit} values. Export the ratings as CSV.",
                limit=LIMITS.json_values,
            )
        )


def check_ratings(ratings: float) -> None:
    if ratings > LIMITS.ratings:
        raise InputError(_("The table has more than the limit of {limit} ratings.", limit=LIMITS.ratings))
