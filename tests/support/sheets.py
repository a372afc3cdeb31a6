"""Workbooks as a spreadsheet program saves them."""

import io

import openpyxl


def workbook(adjust=None, **sheets):
    """XLSX with these rows by sheet name. `adjust` gets the first sheet before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if adjust:
        adjust(book.worksheets[0])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
