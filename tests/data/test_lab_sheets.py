"""Tables as they are kept by hand: in batches and blocks, with summaries and marks."""

import io

import numpy as np
import pandas as pd
import pytest

from pcaview.data.load import load
from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.runtime.errors import UserError

PONDS = ["Mill pond"] * 4 + ["Weir"] * 4 + ["Ford"] * 4


def said(table, words):
    return any(words in note for note in table.notes)


def beside(tidy, name, cells):
    return [f"{cell},{line}" for cell, line in zip([name, *cells], tidy.lines(), strict=True)]


def workbook(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as writer:
        for name, lines in sheets.items():
            cells = pd.read_csv(io.StringIO("\n".join(lines)))
            cells.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


@pytest.mark.parametrize("gap", [[], [""]])
@pytest.mark.parametrize("order", [(0, 2, 1, 3), (3, 0, 1, 2)])
def test_batches_are_matched_by_name(read, tidy, order, gap):
    lines = tidy.lines(labelled=True)
    later = [",".join(line.split(",")[at] for at in order) for line in lines[:1] + lines[9:]]
    table = read(lines[:9] + gap + later)
    tidy.check(table)
    assert table.texts["name"].tolist() == [f"s{at}" for at in range(1, 13)]
    assert "matched by name" in table.notes[0]


def test_a_batch_with_another_column_is_refused(read, tidy):
    lines = tidy.lines(labelled=True)
    with pytest.raises(UserError, match="line 8"):
        read([*lines[:7], "name,length,depth,mass", *lines[7:]])


@pytest.mark.parametrize(
    "labels", [("Average", "Std Dev", "Max"), ("{} mean", "{} S.D.", "{} max")]
)
@pytest.mark.parametrize("step", [1, -1])
def test_summaries_under_each_group(read, tidy, labels, step):
    header, *rows = beside(tidy, "pond", PONDS)
    lines = [header]
    for top in (0, 4, 8):
        part = tidy.values[top : top + 4]
        summaries = zip(labels, [part.mean(0), part.std(0, ddof=1), part.max(0)], strict=True)
        lines += (
            rows[top : top + 4]
            + [
                ",".join([label.format(PONDS[top]), *(f"{value:.1f}" for value in values)])
                for label, values in summaries
            ][::step]
        )
    tidy.check(read(lines))


def test_south_dakota_after_a_subtotal_is_data(read, tidy):
    lines = beside(tidy, "state", ["SC"] * 4 + ["SD"] * 4 + ["TN"] * 4)
    lines.insert(5, "SC total," + ",".join(map(str, tidy.values[:4].sum(0))))
    tidy.check(read(lines))


def test_spellings_of_a_group_are_merged(read, tidy):
    table = read(beside(tidy, "pond", ["mill  pond ", *PONDS[1:-1], "FORD"]))
    assert table.texts["pond"].tolist() == PONDS
    assert said(table, "“FORD” as “Ford”")


def test_letters_that_only_unicode_tells_apart_are_one_group(read, tidy):
    cells = ["Mare\u0301e", *["Mar\u00e9e"] * 5, *["Ford"] * 5, "\uff26ord"]
    assert set(read(beside(tidy, "pond", cells)).texts["pond"]) == {"Mar\u00e9e", "Ford"}


@pytest.mark.parametrize("codes", ["A a", "AA Aa aa", "AaBb aabb", "AB Ab aB ab"])
def test_case_is_the_meaning_of_a_genotype(read, tidy, codes):
    table = read(beside(tidy, "type", np.resize(codes.split(), 12)))
    assert set(table.texts["type"]) == set(codes.split()) and not table.notes


@pytest.mark.parametrize(("name", "cells"), [("pond", PONDS), ("year", np.repeat([7, 9, 4], 4))])
def test_a_group_written_once_is_filled_down(read, tidy, name, cells):
    table = read(beside(tidy, name, ["" if at % 4 else cell for at, cell in enumerate(cells)]))
    assert [table.cell(row, name) for row in range(12)] == list(map(str, cells))
    assert table.group == name and said(table, "filled down")


@pytest.mark.parametrize(("name", "cells"), [("notes", "a...b...c..."), ("pond", "aabb........")])
def test_remarks_and_gaps_are_not_filled_down(read, tidy, name, cells):
    assert read(beside(tidy, name, [cell.strip(".") for cell in cells])).cell(11, name) == ""


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("{} ± 0.3", "uncertainty"),
        ("{}+/-2%", "uncertainty"),
        ("{}**", "The mark"),
        ("{} †", "The mark"),
    ],
)
@pytest.mark.parametrize("every", [1, 5])
def test_a_value_with_an_uncertainty_or_a_mark(read, tidy, form, words, every):
    lines = tidy.lines()
    lines[1::every] = map(form.format, lines[1::every])
    table = read(lines)
    tidy.check(table)
    assert len(table.notes) == 1 and words in table.notes[0]


def test_an_identifier_with_a_letter_keeps_its_text(read, tidy):
    cells = [*map(str, range(501, 512)), "511b"]
    table = read(beside(tidy, "Sample ID", cells))
    assert table.texts["Sample ID"].tolist() == cells
    assert table.roles["Sample ID"] is Role.LABEL and not table.notes


def test_duplicate_rows_are_named_if_they_share_a_label(read, tidy):
    lines = tidy.lines(labelled=True)
    table = read([*lines, lines[3], lines[4].replace("s4", "s13")])
    assert table.rows == 14 and said(table, "1 duplicate row") and said(table, "“s3”")
    assert not read(tidy.lines() + tidy.lines()[3:4]).notes


@pytest.mark.parametrize("gap", [",", ",,"])
def test_blocks_side_by_side_with_different_samples_are_stacked(read, tidy, gap):
    header, *rows = tidy.lines(labelled=True)
    pairs = zip([header, *rows[:7]], [header, *rows[7:], ",,,", ",,,"], strict=True)
    lines = [gap.join(pair) for pair in pairs]
    table = read(lines)
    tidy.check(table)
    assert table.texts["name"].tolist() == [f"s{at}" for at in range(1, 13)]
    lines[2] += "x"
    assert said(read(lines), "row 9, line 3")


def test_blocks_side_by_side_with_the_same_samples_are_more_columns(read, tidy):
    table = read([f"{line},{line}" for line in tidy.lines(labelled=True)])
    assert table.numbers.shape == (12, 6) and said(table, "side by side")


def test_batches_under_headers_of_numbers_are_matched(read, tidy):
    lines = ["name,2019,2020,2021", *tidy.lines(labelled=True)[1:]]
    later = [",".join(line.split(",")[at] for at in (0, 3, 1, 2)) for line in lines[:1] + lines[9:]]
    tidy.check(read(lines[:9] + later), ["2019", "2020", "2021"])


@pytest.mark.parametrize(
    "people", [("Min", "Max"), ("Max", "Min"), ("Dev", "Max"), ("SD", "SE"), ("Minimum", "Maximum")]
)
@pytest.mark.parametrize("total", [False, True])
def test_rows_named_like_statistics_that_they_do_not_hold_are_data(read, tidy, people, total):
    lines = beside(tidy, "name", [*"abcdefghij", *people])
    lines += ["Total," + ",".join(map(str, tidy.values.sum(0)))] * total
    tidy.check(read(lines))


def test_extremes_under_a_person_called_max_are_left_out(read, tidy):
    lines = beside(tidy, "name", [*"abcdefghijk", "Max"])
    for label, values in {"Min": tidy.values.min(0), "Max": tidy.values.max(0)}.items():
        lines.append(",".join([label, *map(str, values)]))
    tidy.check(read(lines))


@pytest.mark.parametrize(
    ("name", "others", "kept"),
    [
        ("x", "EU AS", True),
        ("x", "EU", True),
        ("x", "EMEA APAC LATAM", True),
        ("x", "ZA BW ZM", True),
        ("Kontinent", "AFR EURO", True),
        ("drug", "ACh DA 5-HT", True),
        ("x", "GABA Glu DA", True),
        ("x", "CTRL TREAT", False),
        ("sex", "M F", False),
        ("x", "yes no", False),
        ("x", "YES NO", False),
        ("x", "AA AG GG", False),
        ("region", "Europe Asia", False),
    ],
)
def test_na_among_codes_is_a_code(read, tidy, name, others, kept):
    table = read(beside(tidy, name, np.resize(["NA", *others.split()], 12)))
    assert table.cell(0, name) == ("NA" if kept else "")
    assert said(table, "as a name" if kept else f"“NA” in “{name}” was read as a missing")


def test_na_is_missing_among_codes_where_the_numbers_use_it_too(read, tidy):
    lines = beside(tidy, "state", ["NA", "TX", "NY"] * 4)
    assert read([*lines, "TX,1,NA,3"]).cell(0, "state") == ""


def test_na_fills_the_top_of_a_long_file(read):
    rows = (f"{'NA' if at < 15_000 else 'EU'},{at % 7},{at % 11}.5" for at in range(16_000))
    assert read(["region,x,y", *rows]).categories("region").levels == ("EU", "NA")


def test_a_workbook_joined_to_itself(write, tidy):
    diets = ["name,diet", *(f"s{at},{'ab'[at % 2]}" for at in range(1, 12))]
    lines = tidy.lines(labelled=True)
    lines[2] += "oops"
    path = write(workbook(Cover=["About"], Data=lines, Lost=["name,why", "s1,fell"], Diets=diets))
    table = load(Source(path, joined=path))
    assert table.names[4:] == ("diet",)
    starts = ["not found", "Text in a column", "“Data” was opened", "from the sheet “Diets”"]
    assert all(start in note for note, start in zip(table.notes, starts, strict=True))


def test_a_workbook_with_nothing_to_join(write, tidy):
    path = write(workbook(Data=tidy.lines(labelled=True)))
    with pytest.raises(UserError, match=r"No name.*File menu.*--join"):
        load(Source(path, joined=path))
