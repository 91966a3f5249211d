"""Prints a workbook's visible sheets. A program, as calamine aborts when memory runs out."""

import io
import json
import sys
from contextlib import suppress
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook


def tags(content: bytes, part: str, *wanted: str) -> list[dict[str, str]]:
    """Their attributes, without the namespaces in which Strict workbooks differ."""
    found, parser = [], expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag.rpartition(":")[2] in wanted:
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser.StartElementHandler = start
    with ZipFile(io.BytesIO(content)).open(part) as file:
        parser.ParseFile(file)
    return found


def hidden_rows(content: bytes, sheet: str) -> list[int]:
    """calamine does not tell them."""
    if not content.startswith(b"PK"):
        from xlrd import open_workbook

        book = open_workbook(file_contents=content, formatting_info=True, logfile=sys.stderr)
        return [at + 1 for at, row in book.sheet_by_name(sheet).rowinfo_map.items() if row.hidden]
    if "content.xml" in ZipFile(io.BytesIO(content)).namelist():
        name, found = "", tags(content, "content.xml", "table", "table-row")
        rows = [t for t in found if (name := t.get("name", name)) == sheet and "name" not in t]
    else:
        [id_] = [t["id"] for t in tags(content, "xl/workbook.xml", "sheet") if t["name"] == sheet]
        parts = {t["Id"]: t for t in tags(content, "xl/_rels/workbook.xml.rels", "Relationship")}
        rows = tags(content, "xl/" + parts[id_]["Target"].removeprefix("/xl/"), "row")
    hidden, last = list[int](), 0
    for row in rows:
        first = int(row.get("r", last + 1))
        last = first + int(row.get("number-rows-repeated", 1)) - 1
        if row.get("hidden", row.get("visibility")) in ("1", "true", "collapse", "filter"):
            hidden += range(first, last + 1)
    return hidden


if __name__ == "__main__":
    room, memory = map(int, sys.argv[1:])
    with suppress(ImportError, ValueError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    book = load_workbook(io.BytesIO(content := sys.stdin.buffer.read()))
    for about in book.sheets_metadata:
        if (about.visible, about.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet):
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            cells = [
                (number, at, str(int(cell) if type(cell) is float and cell.is_integer() else cell))
                for number, row in enumerate(sheet.iter_rows(), 1)
                for at, cell in enumerate(row, sheet.start[1] if sheet.start else 0)
                if cell != ""
            ]
            if (room := room - sum(1 + len(cell[2]) // 50 for cell in cells)) < 0:
                raise MemoryError  # a long cell counts as several
            hidden = {cell[0] for cell in cells}.intersection(hidden_rows(content, about.name))
            print(json.dumps([about.name, cells, list(hidden)]))
