import datetime
import io
import re
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from catalog.core.entries import Device, Input, Model, OpCapability
from catalog.core.problems import InvalidError
from catalog.core.shapes import fields_of
from catalog.files.bundle import Bundle
from catalog.files.source import Source
from catalog.files.tables import grids, workbooks
from catalog.files.tables.values import read_cell
from tests.support.catalogs import catalog_of, small
from tests.support.sheets import workbook

SMALL = catalog_of(small())
CLEAN = 'name,kind,timeout_minutes,tags\nPièce,cpu,30,"a, b"\n'
ROW = {"name": "Pièce", "kind": "cpu", "timeout_minutes": "30", "tags": ["a", "b"]}


def read(content, name="devices.csv", kind=""):
    content = content.encode() if isinstance(content, str) else content
    bundle = Bundle([Source(name, content, kind=kind)], SMALL)
    if bundle.problems:
        raise InvalidError(bundle.problems)
    return [draft.document for draft in bundle.drafts]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n,,,\n")),
        "name;kind;timeout_minutes;tags\nPièce;cpu;30;a, b",
        "sep=;\nname;kind;timeout_minutes;tags;;\nPièce;cpu;30;a, b;;\n",
        "name\tkind\ttimeout_minutes\ttags\nPièce\tcpu\t30\ta; b\n",
        'Devices, by name\n\n Device Name ,KIND,Timeout (minutes),Tag\n Pièce, cpu, 30, "a,b"\n',
        ',name,kind,timeout_minutes,tags\n0,Pièce,cpu,30,"[""a"", ""b""]"\n',
        'name,kind,timeout_minutes,tags,Remarks,~os\nPièce,cpu,30,"a, b",Ask first,?\n',
        f"```csv\n{CLEAN}```\n",
        CLEAN + "# The end\nname,kind,timeout_minutes,tags\n",
        workbook(Sheet1=[["Devices"], [], [None, *ROW], [None, "Pièce", "cpu", 30.0, "a\nb"]]),
    ],
)
def test_files_as_people_save_them(content):
    assert read(content) == [ROW]


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("inputs", "data[1,3], mask[1,3]", ["data[1,3]", "mask[1,3]"]),
        ("inputs", "[1x3xf32, 010]", ["1x3xf32", "010"]),
        (
            "options",
            "shape=1,3; arn=arn:aws:x\nlayout: nhwc",
            {"shape": "1,3", "arn": "arn:aws:x", "layout": "nhwc"},
        ),
        ("ops", "Conv=3; Relu=2", {"Conv": "3", "Relu": "2"}),
        ("ops", "Conv, Relu", ["Conv", "Relu"]),
        ("pinned_cores", "4 5,6", ["4", "5", "6"]),
        ("runner", "big linux", "big linux"),
        ("runner", "linux, gpu", ["linux", "gpu"]),
        ("flags", '-O3, -Wl,-s\n--in="a b" C:\\x', ["-O3", "-Wl,-s", "--in=a b", "C:\\x"]),
    ],
)
def test_lists_and_maps_as_people_type_them(field, text, value):
    assert (
        read_cell((fields_of(Input) | fields_of(Model) | fields_of(Device))[field], text) == value
    )


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("models", "name,formt\na,onnx", "row 1, column B: unknown column 'formt'. Did you mean"),
        ("models", "name,tags\n\na,x,y", "row 3, column C: has a value but no header"),
        ("models", "name,Name\na,b", "row 1, column B: a second column for 'name'"),
        ("models", 'name,tags\na,"x\nb,y\n', "row 2: a quote is not closed"),
        ("models", "name,tags\na,very large", "row 2, column B: tags: may be one item or several"),
        ("models", "name;inputs\na;1,3,224", "row 2, column B: inputs: may be one item"),
        ("models", "name,options\na,x=1 y=2", "row 2, column B: options: may be one item"),
        ("models", "a,onnx", "has no header"),
        ("models", "", "is empty"),
        ("models", b"\xd0\xcf\x11\xe0\0\0", "is neither CSV nor XLSX"),
        ("models", b"PK\x03\x04 and no more", "is damaged"),
        ("inputs", "name,flags\na,#NAME?", "row 2, column B: flags: holds a spreadsheet's error"),
        ("inputs", "name,flags\na,\N{EM DASH}fast", "row 2, column B: flags: .*autocorrection"),
        ("ops", "op,texture\nA,yes\nB,", "row 3, column B: texture: is blank among others"),
        ("ops", "op;version\nA;1,10", "row 2, column B: version: .*decimal comma"),
        ("suites", "name\na", "is no kind that fits a table"),
        ("", "name\na", "say which kind"),
        ("inputs", workbook(S=[["name", "flags"], ["a", "=--x"]]), "row 2, column B: .*formula"),
        ("inputs", workbook(S=[["name"], [datetime.time(1, 10)]]), "row 2, .*a date"),
        ("inputs", workbook(A=[["name"], ["a"]], B=[["name"], ["b"]]), "which sheet holds"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(kind, content, message):
    with pytest.raises(InvalidError, match=message):
        read(content, "upload.csv", kind)


def test_a_blank_among_ticks_is_no():
    rows = read("op,texture,buffer\nA,x,\nB,,x\n", kind=OpCapability.section)
    assert [(row["texture"], row["buffer"]) for row in rows] == [(True, ""), ("no", True)]


def test_cells_read_as_a_workbook_shows_them():
    def adjust(sheet):
        sheet["B2"].number_format, sheet["C2"].number_format = "0.00", "000"
        sheet.merge_cells("B2:B3")

    rows = [["op", "version", "category", "buffer"], ["A", 1.1, 10, True], ["B", None, 0.3, False]]
    assert [list(row.values()) for row in read(workbook(adjust, Ops=rows), "a.xlsx")] == [
        ["A", "1.10", "010", "TRUE"],
        ["B", "1.10", "0.3", "FALSE"],
    ]


def test_formulas_rich_text_dates_and_far_rows_are_read():
    def adjust(sheet):
        sheet["A2"] = CellRichText("re", TextBlock(InlineFont(b=True), "d"))
        sheet["B2"].number_format = "yyyy-mm-dd"
        sheet["A1048576"] = "last"

    rows = [["name", "os", "hardware"], [None, datetime.date(2026, 3, 4), "=1+1"]]
    saved = zipfile.ZipFile(io.BytesIO(workbook(adjust, Devices=rows)))
    with zipfile.ZipFile(computed := io.BytesIO(), "w") as archive:
        for name in saved.namelist():
            archive.writestr(name, re.sub(rb"</f><v ?(/|></v)>", b"</f><v>2</v>", saved.read(name)))
    assert read(computed.getvalue(), "a.xlsx") == [
        {"name": "red", "os": "2026-03-04", "hardware": "2"},
        {"name": "last", "os": "", "hardware": ""},
    ]


def test_sheets_are_chosen_by_their_names():
    content = workbook(Notes=[["Hello"]], Models=[["name"], ["m"]], lab_devices=[["name"], ["d"]])
    bundle = Bundle([Source("book.xlsx", content)], SMALL)
    assert [draft.kind for draft in bundle.drafts] == [Model, Device]
    assert bundle.notes == ["book.xlsx, sheet 'Notes' was not read."]
    assert read(content, "book.xlsx", "devices") == [{"name": "d"}]


def test_limits(monkeypatch):
    monkeypatch.setattr(grids, "MAX_CELLS", 1000)
    far = workbook(lambda sheet: sheet.cell(2, 1000, "x"), S=[["name"]])
    for content in ("name\n" + "a" + "," * 1000, "name" + "\n" * 1001, far):
        with pytest.raises(InvalidError, match="more than 1,000 cells"):
            read(content)
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2**21)
    with pytest.raises(InvalidError, match="unpacks to more than 1 MiB"):
        read(packed.getvalue())
