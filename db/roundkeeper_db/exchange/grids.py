"""CSV, TSV and xlsx files as rows of text, and back."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from roundkeeper_db.storage import explained
from roundkeeper_rules.values import Refusal

MOST_BYTES = 50 * 1024 * 1024
MOST_ROWS = 200_000
TITLE_ROWS = 30
"""How far down the header is looked for."""
_LONGEST_CELL = 32_767
_WIDEST = 256
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"'*(?:[=+@\t\r-].*|[\d\s.,:/%$e+-]*\d[\s.%]*|true|false)", re.IGNORECASE | re.DOTALL
)

Rows = list[list[str]]
Progress = Callable[[int, int], None]
"""Told how much of how much is done. It may raise, to cancel."""


def quietly(done: int, total: int) -> None:
    """The `Progress` of those who show none."""


def too_many_rows() -> Refusal:
    return Refusal(f"it has over {MOST_ROWS:,} rows")


def content_of(path: Path) -> bytes:
    with explained("it cannot be read"):
        if path.stat().st_size > MOST_BYTES:
            raise Refusal("it is over the limit of 50 MB")
        return path.read_bytes()


def decoded(content: bytes) -> str:
    """UTF-16 shows in its mark or its zero bytes. What is not UTF-8 either is Windows-1252."""
    marked = content[:2] in (b"\xff\xfe", b"\xfe\xff")
    if marked or 0 in content[:2]:
        encodings = ["utf-16" if marked else "utf-16-le" if content[0] else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding).lstrip("\ufeff").rstrip("\x1a\x00")
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("it is not text in UTF-8, UTF-16 or Windows-1252, nor an xlsx workbook")


def _records(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(MOST_BYTES)
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def delimited(text: str, worth: Callable[[Rows], int]) -> Rows:
    """With whichever separator gives the top rows the most `worth`."""
    top = text[:100_000]
    separator = max(",;\t|:", key=lambda each: worth(list(islice(_records(top, each), TITLE_ROWS))))
    rows: Rows = []
    try:
        rows.extend(islice(_records(text, separator, strict=True), MOST_ROWS + TITLE_ROWS + 1))
    except csv.Error as error:
        if "end of data" in str(error):
            raise Refusal(f"row {len(rows) + 1}: a quotation mark is never closed") from None
        rows = list(islice(_records(text, separator), MOST_ROWS + TITLE_ROWS + 1))
    if len(rows) > MOST_ROWS + TITLE_ROWS:
        raise too_many_rows()
    return rows


def is_workbook(content: bytes) -> bool:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("it is an old or a locked Excel file. Save it as xlsx or CSV")
    return content.startswith(b"PK\x03\x04")


def workbook(content: bytes, progress: Progress) -> dict[str, Rows]:
    """Each sheet's rows, with formulas as the values that they last had."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise Refusal("unpacked, it is over the limit of 50 MB")
            parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
            total = sum(len(re.findall(rb"<(?:\w+:)?row\b", part)) for part in parts)
        if total > MOST_ROWS + TITLE_ROWS:
            raise too_many_rows()
        sheets: dict[str, Rows] = {}
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows = sheets[sheet.title] = []
            for cells in sheet.iter_rows(values_only=True):
                rows.append([_text_of(cell) for cell in cells[:_WIDEST]])
                progress(len(rows), total)
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in the zip and XML readers, in any way.
        raise Refusal("it is not an xlsx workbook, or it is damaged") from error
    return sheets


def _text_of(cell: object) -> str:
    return (
        ""
        if cell is None
        else f"{cell:.10g}"
        if isinstance(cell, float)
        else str(cell).replace("_x000D_", "")
    )


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_TEXT.fullmatch(text) else text


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.fullmatch(cell) else cell


def write_delimited(path: Path, rows: Iterable[Sequence[object]], separator: str) -> None:
    # Excel needs the mark to know that it is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(map(_guarded, row) for row in rows)


def write_workbook(path: Path, title: str, rows: Iterable[Sequence[Any]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    rows = list(rows)
    if name := next(
        (row[0] for row in rows if any(len(str(c)) > _LONGEST_CELL for c in row)), None
    ):
        raise Refusal(f"{name} has more text than a spreadsheet's cell can hold. Export it as JSON")
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["A"].width = 28

    def cell(value: Any) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = str(_guarded(value)) if value.startswith("'") else value
        made = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text))
        made.data_type, made.quotePrefix = "s", bool(_NOT_TEXT.fullmatch(value))
        return made

    for row in rows:
        sheet.append([cell(value) for value in row])
    book.save(path)
