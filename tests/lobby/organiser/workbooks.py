import io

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
