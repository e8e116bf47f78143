"""numpy's files and workbooks, each read by its own library."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from liferender import limits
from liferender.errors import InputError, quoted
from liferender.formats.pattern import Document
from liferender.geometry import Array

_DAMAGED = "cannot read this {}: it is damaged, or holds something else"


@contextmanager
def decoding(message: str, fix: str) -> Iterator[None]:
    """Around a library's decoder, which may warn, and raises errors of many kinds."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(message, fix) from error


def names_in(data: bytes) -> list[str]:
    """The files in a zip archive, such as a workbook."""
    with decoding(_DAMAGED.format("file"), "Save it again."), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > limits.FILE_BYTES:
            raise InputError(f"this file is past the limit of {limits.FILE_BYTES // 2**20} MB, unpacked")
        return archive.namelist()


def _decoded(array: Array) -> Array:
    """numpy finds damaged text only when it is read."""
    return np.array(array.tolist()) if array.dtype.kind == "U" else array


def array_in(data: bytes) -> Array:
    """Of an .npy file, or an .npz file of one array."""
    with decoding(_DAMAGED.format(".npy file"), "Save an array of numbers with numpy.save."):
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        if isinstance(loaded, np.ndarray):
            return _decoded(loaded)
        if len(loaded.files) != 1:
            message = f"this file holds {len(loaded.files)} arrays: {quoted(', '.join(loaded.files))}"
            raise InputError(message, "Save the one that you mean with numpy.save.")
        return _decoded(loaded[loaded.files[0]])


def mapped(path: Path) -> Array:
    """An .npy file, mapped into memory, and so of any length."""
    fix = "Write it with numpy.save, from boards of one size."
    with decoding("this is not a whole .npy array of numbers", fix):
        try:
            return _decoded(np.lib.format.open_memmap(path, "r"))
        except OSError as error:
            raise InputError(f"cannot read this file: {error.strerror}") from None


def sheets_in(data: bytes, name: str) -> list[Document]:
    """Each sheet of a workbook that is not empty, as the CSV file that it would be saved as."""
    from openpyxl import load_workbook

    sheets, cells = [], 0
    with decoding(_DAMAGED.format("workbook"), "Save it as .xlsx or CSV."):
        books = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
        for sheet, as_typed in zip(*(book.worksheets for book in books), strict=True):
            sheet.reset_dimensions()  # The size that a file states may be far too large.
            as_typed.reset_dimensions()
            rows = []
            for row, typed in zip(sheet.iter_rows(), as_typed.iter_rows(values_only=True), strict=True):
                limits.check_board(cells := cells + len(row))
                rows.append(list(map(_field, row, typed)))
            width, text = max([2, *map(len, rows)]), io.StringIO()
            limits.check_board(width * len(rows))
            csv.writer(text, lineterminator="\n").writerows(row + [""] * (width - len(row)) for row in rows)
            if any(map(any, rows)):
                sheets.append(Document(text.getvalue(), name))
    if not sheets:
        raise InputError(
            "this workbook's cells are all empty", "Write 1 for a live cell; colours are not read."
        )
    return sheets


def _field(cell: Any, typed: object) -> str:
    if cell.value is None and typed is not None and cell.data_type != "str":  # That type is a result of "".
        fix = "Open the workbook in a spreadsheet program, and save it."
        raise InputError(f"the formula in {cell.coordinate} has not been worked out", fix)
    return "" if cell.value is None else " ".join(str(cell.value).split())
