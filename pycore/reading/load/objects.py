"""Rows, columns, arrays and DataFrames into a grid, without importing pandas."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.common.ratings import Codes
from pycore.reading.labels.spelling import plain_number
from pycore.reading.load.grid import CHUNK_CELLS, Grid, GridBuilder, distinct, lengths_of
from pycore.reading.load.limits import check_cells

#: Values of these types are equal only if they read the same, which is not so for True and 1.
_PLAIN_TYPES = {str, int, float, type(None)}
_ABSENT_TYPES = {"NoneType", "NAType", "NaTType", "MaskedConstant"}


def grid_of_object(data: Any) -> Grid:
    if isinstance(data, np.ndarray):
        grid = _of_array(data)
    elif hasattr(data, "columns") and hasattr(data, "iloc"):
        grid = _of_data_frame(data)
    elif hasattr(data, "columns") and hasattr(data, "__getitem__"):
        names = getattr(data, "column_names", data.columns)
        grid = grid_of_columns([list(names)], [np.asarray(data[name]) for name in names])
    elif isinstance(data, Mapping):
        grid = _of_mapping(data)
    elif isinstance(data, Iterable) and not isinstance(data, bytes | bytearray):
        grid = _of_records(list(data))
    else:
        raise _not_a_table()
    return grid._replace(keeps_empty_rows=True)


def grid_of_rows(rows: Iterable[Sequence[object]]) -> Grid:
    builder = GridBuilder()
    rows = iter(rows)
    size = 16
    while chunk := list(islice(rows, size)):
        builder.add(_intern(builder, list(chain.from_iterable(chunk))), lengths_of(chunk))
        size = CHUNK_CELLS // (len(chunk[-1]) + 1) + 1
    return builder.grid()


def _not_a_table() -> InputError:
    return InputError(_("The data must be a table: text, rows, named columns, an array or a DataFrame."))


def _is_row(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 1
    return hasattr(value, "__len__") and isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _of_records(rows: list[Any]) -> Grid:
    if rows and all(isinstance(row, Mapping) for row in rows):
        from pycore.reading.load.records import grid_of_records

        return grid_of_records(rows)
    if not (set(map(type, rows)) <= {list, tuple} or all(map(_is_row, rows))):
        raise _not_a_table()
    return grid_of_rows(rows)


def _of_mapping(data: Mapping[object, Any]) -> Grid:
    columns = list(data.values())
    if not all(map(_is_row, columns)):
        raise _not_a_table()
    if columns and all(isinstance(column, Mapping) for column in columns):
        index = list(dict.fromkeys(chain.from_iterable(columns)))
        check_cells(len(index) * len(columns))
        aligned = [[column.get(name) for name in index] for column in columns]
        return grid_of_columns([["", *data]], [index, *aligned])._replace(has_index=True)
    if len(set(map(len, columns))) > 1:
        raise InputError(_("The columns differ in length, so their ratings cannot be matched."))
    return grid_of_columns([list(data)], columns)


def _of_array(array: Any) -> Grid:
    if array.dtype.names and array.ndim == 1:
        return _of_mapping({name: array[name] for name in array.dtype.names})
    if array.ndim != 2:
        if array.ndim == 1:
            return _of_records(array.tolist())
        raise _not_a_table()
    check_cells(array.size)
    builder = GridBuilder()
    flat = array.ravel() if hasattr(array, "mask") else np.asarray(array).ravel()
    builder.add_block(_intern(builder, flat).reshape(array.shape))
    grid = builder.grid()
    return grid._replace(header_rows=0) if array.dtype.kind in "biuf" else grid


def _of_data_frame(frame: Any) -> Grid:
    check_cells(frame.shape[0] * frame.shape[1])
    columns = [column.to_numpy() for _name, column in frame.items()]
    index, levels = frame.index, frame.columns.nlevels
    headers = [list(frame.columns.get_level_values(level)) for level in range(levels)]
    if levels == 1 and frame.columns.name is None and type(frame.columns).__name__ == "RangeIndex":
        headers = []
    # Whole numbers without a name are what pandas puts there by itself.
    if index.nlevels == 1 and index.name is None and index.dtype.kind in "iu":
        grid = grid_of_columns(headers, columns)
        return (
            grid
            if headers or all(c.dtype.kind in "biuf" for c in columns)
            else grid._replace(header_rows=None)
        )
    names = [index.get_level_values(level).to_numpy() for level in range(index.nlevels)]
    corners = [[None] * index.nlevels] * (len(headers) - 1) + [list(index.names)]
    headers = [corner + header for corner, header in zip(corners, headers, strict=False)]
    return grid_of_columns(headers, names + columns)._replace(has_index=True)


def grid_of_columns(headers: list[list[object]], columns: Sequence[Any]) -> Grid:
    builder = GridBuilder()
    if columns:
        check_cells(len(columns) * len(columns[0]))
        builder.add_rows([[_text(name) for name in header] for header in headers])
        builder.add_block(np.column_stack([_intern(builder, column) for column in columns]))
    return builder.grid()._replace(header_rows=len(headers))


def _intern(builder: GridBuilder, values: Any) -> Codes:
    if isinstance(values, np.ndarray) and values.dtype.kind in "iuf" and values.size:
        return _intern_numbers(builder, values)
    if isinstance(values, np.ndarray) and values.dtype.kind == "M":
        values = values.astype("datetime64[s]")
    values = values.tolist() if isinstance(values, np.ndarray) else list(values)
    types = set(map(type, values))
    if types == {str}:
        return builder.intern(values, len(values))
    if not types <= _PLAIN_TYPES:
        return builder.intern(map(_text, values), len(values))
    different = dict.fromkeys(values)
    code_of = dict(zip(different, builder.intern(map(_text, different)).tolist(), strict=True))
    return np.fromiter(map(code_of.__getitem__, values), np.int32, len(values))


def _intern_numbers(builder: GridBuilder, values: Any) -> Codes:
    numbers = np.asarray(values)
    if numbers.dtype.kind != "f" and numbers.min() >= 0 and numbers.max() < 10 * len(numbers):
        found, index = distinct(numbers.astype(np.int32))
    else:
        found = np.unique(numbers, return_counts=True)[0]
        index = np.searchsorted(found, numbers).astype(np.int32)
    codes = builder.intern(map(_text, found if found.itemsize < 8 else found.tolist()))[index]
    if hasattr(values, "mask"):
        codes[np.broadcast_to(values.mask, codes.shape)] = 0
    return codes


def _text(value: object) -> str:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, np.float32 | np.float16):
        value = float(str(value))
    if isinstance(value, float):
        # A whole number of 16 digits is an identifier, and needs them all.
        return "" if value != value else f"{value:.0f}" if 1e15 <= value < 1e19 else plain_number(value)
    if isinstance(value, list | tuple | set | frozenset) or (isinstance(value, np.ndarray) and value.ndim):
        import json

        return json.dumps(list(value), ensure_ascii=False, default=str)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if type(value).__name__ in _ABSENT_TYPES else str(value)
