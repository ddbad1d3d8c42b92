"""Excel and OpenDocument workbooks: every sheet that has a title or text column."""

import io
from collections.abc import Iterator
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from service.problems import Invalid
from service.readers import tables
from service.readers.entries import Entry
from service.readers.source import LARGEST_FILE, Source, locked, too_large


def read(source: Source) -> Iterator[Entry]:
    workbook = _open(source)
    names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    refusals, has_records = [], False
    for name in names:
        try:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            for entry in tables.entries(_rows(sheet), source.mapping):
                has_records = True
                yield entry
        except Invalid as refusal:  # a sheet of notes or charts
            refusals.append(refusal)
    if refusals and not has_records:
        raise max(refusals, key=lambda refusal: len(refusal.message))  # lists most columns


def _open(source: Source) -> CalamineWorkbook:
    stream = io.BytesIO(source.whole(LARGEST_FILE))
    if is_zipfile(stream):
        with ZipFile(stream) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise too_large("the unpacked workbook", LARGEST_FILE)
    stream.seek(0)
    try:
        return CalamineWorkbook.from_filelike(stream)
    except PasswordError as error:
        raise locked() from error


def _rows(sheet: CalamineSheet) -> Iterator[tables.NumberedRow]:
    for number, row in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        cells = [
            str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row
        ]
        yield f"sheet {sheet.name}, row {number}", cells
