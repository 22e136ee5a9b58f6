"""Workbooks, Parquet files, NumPy arrays and gzip."""

import gzip
import io
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sumitaire as sm
from command_line import sumitaire
from deal_files import CALCULATION, CHAIN, cards, deals_in, packed, read
from refusals import refused

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(**sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def links(*targets):
        link = f'<Relationship Id="r{{}}" Type="{OFFICE}/{{}}" Target="{{}}"/>'
        return f"<Relationships>{''.join(link.format(*one) for one in targets)}</Relationships>"

    names = "".join(f'<sheet name="{name}" r:id="r{name}"/>' for name in sheets)
    files = {
        "_rels/.rels": links((1, "officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(
            *((name, "worksheet", f"worksheets/{name}.xml") for name in sheets)
        ),
    }
    for name, rows in sheets.items():
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        files[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    return zipped(files)


def ods(repeats=1, **sheets):
    def tag(name, inner, attributes=""):
        return f"<{name}{attributes}>{''.join(inner)}</{name}>"

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        more = f' table:number-columns-repeated="{repeats}" office:value-type={kind}'
        return tag("table:table-cell", tag("text:p", str(value)), more)

    def table(name, rows):
        more = f' table:number-rows-repeated="{repeats}"'
        rows = (tag("table:table-row", map(cell, row), more) for row in rows)
        return tag("table:table", rows, f' table:name="{name}"')

    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": tag("office:spreadsheet", map(table, sheets, sheets.values())),
        }
    )


def parquet(**columns):
    data = io.BytesIO()
    pq.write_table(pa.table(columns), data)
    return data.getvalue()


def npy(array):
    data = io.BytesIO()
    np.save(data, array)
    return data.getvalue()


DECKS = CALCULATION.decks([1, 2])
ROWS = [["My deals"], ["name", "deal"], ["Monday", 1], ["Tuesday", packed(2)]]
FILES = {
    "xlsx": xlsx(Deals=ROWS),
    "xlsx, a card a cell": xlsx(Deals=DECKS.tolist()),
    "ods": ods(Deals=ROWS),
    "ods, a deal a column": ods(Deals=list(zip(cards(1), cards(2), strict=True))),
    "gzip": gzip.compress(f"{packed(1)}\n".encode("utf-16")[:-2])
    + gzip.compress("\n2".encode("utf-16-le")),
    "parquet": parquet(seed=[8, 9], cards=[packed(1), packed(2)]),
    "parquet, lists": parquet(deck=DECKS.tolist(), score=[0.5, float("nan")]),
    "parquet, numbers": parquet(deal=pa.array([1, 2], pa.uint64())),
    "parquet, a card a column": parquet(**{str(at): DECKS[:, at] for at in range(48)}),
    "npy": npy(DECKS),
    "npy, floats by column": npy(np.asfortranarray(DECKS, float)),
    "npy, numbers": npy(np.array([1, 2])),
    "npy, text": npy(np.array([packed(1), packed(2)])),
}


@pytest.mark.parametrize("name", FILES)
def test_the_same_deals_in_every_format(name):
    assert deals_in(FILES[name]) == [1, 2]


@pytest.mark.parametrize("game", [CHAIN, sm.Game("one234")], ids=str)
def test_an_array_of_decks_with_fans(game):
    assert deals_in(npy(game.decks([1, 2])), game) == [1, 2]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_the_first_sheet_of_deals_is_read_and_named(workbook):
    data = workbook(Notes=[["Deals of my club"], [2026]], May=ROWS, June=[[3]])
    with pytest.warns(UserWarning, match='"May".*"June"'):
        assert [(entry.line, entry.label) for entry in read(data)] == [
            (3, "Monday"),
            (4, "Tuesday"),
        ]
    assert '"May"' in sumitaire("solve", "calculation", "--file", "-", stdin=data).err


def test_a_number_that_a_workbook_has_rounded():
    assert deals_in(xlsx(Deals=[["deal"], [2**60]])) == ["bad_number"]


@pytest.mark.parametrize("name", ["xlsx", "ods", "gzip", "parquet", "npy"])
def test_a_file_that_was_cut_short_gives_no_deal(name):
    with refused("unreadable"):
        read(FILES[name][:-30])


def test_an_array_of_objects_is_never_unpickled():
    with refused("unreadable"):
        read(npy(np.array([{}], object)))


@pytest.mark.parametrize(
    "pack",
    [
        lambda: gzip.compress(b"7\n" * (1 << 19)) * 1025,
        lambda: zipped({"xl/sharedStrings.xml": bytes((1 << 28) + 1)}),
        lambda: ods(Deals=[[7]], repeats=9000),
    ],
    ids=["gzip", "workbook", "repeated cells"],
)
def test_a_file_that_unpacks_past_the_limit_gives_no_deal(pack):
    with refused("too_long"):
        next(sm.read_deals(CALCULATION, io.BytesIO(pack())))
