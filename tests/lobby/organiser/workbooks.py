import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def workbook(*sheets):
    """Each sheet is a list of rows, or a dict of cells."""
    book = Workbook()
    book.remove(book.active)
    for content in sheets:
        sheet = book.create_sheet()
        if isinstance(content, dict):
            for place, value in content.items():
                sheet[place] = value
        else:
            for row in content:
                sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_rows(xml):
    """A workbook whose sheet has a heading and a member, and then this."""
    packed = io.BytesIO()
    with (
        ZipFile(io.BytesIO(workbook([["Name"], ["Anna"]]))) as plain,
        ZipFile(packed, "w", ZIP_DEFLATED) as archive,
    ):
        for name in plain.namelist():
            part = plain.read(name).replace(b"</sheetData>", xml + b"</sheetData>")
            archive.writestr(name, part)
    return packed.getvalue()
