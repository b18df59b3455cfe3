"""Tables as the sheets of an xlsx workbook.

Written directly, since the usual libraries round numbers to 16 digits and go cell by cell.
"""

import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd

from pcaview.export.delimited import digits, in_blocks

_MOST_ROWS, _MOST_COLUMNS, _MOST_LETTERS = 1_048_576, 16_384, 32_767
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
# What XML cannot hold is spelt _xHHHH_, so text that looks like that must be spelt out too.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_STYLES = (
    f'{_XML}<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>'
    '<cellXfs count="2"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)


def fits_a_sheet(rows: int, columns: int) -> bool:
    return rows < _MOST_ROWS and columns <= _MOST_COLUMNS


def write_workbook(sheets: Mapping[str, pd.DataFrame], path: Path) -> None:
    parts = {f"worksheets/sheet{at}.xml": "worksheet" for at in range(1, len(sheets) + 1)}
    parts["styles.xml"] = "styles"
    tabs = "".join(
        f'<sheet name="{escape(name)}" sheetId="{at}" r:id="rId{at}"/>'
        for at, name in enumerate(sheets, 1)
    )
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("[Content_Types].xml", _types({"workbook.xml": "sheet.main", **parts}))
        archive.writestr("_rels/.rels", _relations({"xl/workbook.xml": "officeDocument"}))
        archive.writestr("xl/_rels/workbook.xml.rels", _relations(parts))
        archive.writestr(
            "xl/workbook.xml",
            f'{_XML}<workbook {_MAIN} xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{tabs}</sheets></workbook>",
        )
        archive.writestr("xl/styles.xml", _STYLES)
        for part, table in zip(parts, sheets.values(), strict=False):
            with archive.open(f"xl/{part}", "w", force_zip64=table.size > 4e7) as file:
                file.writelines(text.encode() for text in _sheet(table))


def _sheet(table: pd.DataFrame) -> Iterator[str]:
    widths = "".join(
        f'<col min="{at}" max="{at}" width="{_width(name, column)}" customWidth="1"/>'
        for at, (name, column) in enumerate(table.iloc[:100, :100].items(), 1)
    )
    header = "".join(_text(name, style=1) for name in table.columns)
    yield (
        f'{_XML}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        f"</sheetView></sheetViews><cols>{widths}</cols><sheetData><row>{header}</row>"
    )
    for block in in_blocks(table):
        parts = [
            list(map(_text, part)) if isinstance(part, list) else _numbers(digits(part))
            for part in block
        ]
        yield "".join(f"<row>{''.join(cells)}</row>" for cells in zip(*parts, strict=True))
    yield "</sheetData></worksheet>"


def _width(name: object, column: "pd.Series[str]") -> int:
    texts = [] if column.dtype.kind in "fiu" else column.tolist()
    return min(max(12, *(len(str(text)) + 2 for text in (name, *texts))), 100)


def _numbers(lines: str) -> list[str]:
    cells = lines.replace(",", "</v></c><c><v>").replace("\n", "</v></c>\n<c><v>")
    return f"<c><v>{cells}</v></c>".replace("<v></v>", "").split("\n")


def _text(text: str, style: int = 0) -> str:
    safe = _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text[:_MOST_LETTERS], False))
    inline = f'<c s="{style}" t="inlineStr"><is><t xml:space="preserve">{safe}</t></is></c>'
    return inline if text else "<c/>"


def _types(parts: Mapping[str, str]) -> str:
    overrides = "".join(
        f'<Override PartName="/xl/{part}" '
        f'ContentType="{_TYPE}officedocument.spreadsheetml.{kind}+xml"/>'
        for part, kind in parts.items()
    )
    return (
        f'{_XML}<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    )


def _relations(parts: Mapping[str, str]) -> str:
    each = "".join(
        f'<Relationship Id="rId{at}" Type="{_RELATION}/{kind}" Target="{part}"/>'
        for at, (part, kind) in enumerate(parts.items(), 1)
    )
    space = f"{_SCHEMAS}/package/2006/relationships"
    return f'{_XML}<Relationships xmlns="{space}">{each}</Relationships>'
