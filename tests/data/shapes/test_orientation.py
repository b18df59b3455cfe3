"""Samples in columns are recognised on strong evidence, and ordinary tables stay as they are."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.export.script.original import original_of
from pcaview.model.document import Document
from pcaview.model.hold_out import with_new_rows
from pcaview.model.snapshot import resolve
from pcaview.runtime.errors import UserError

SAMPLES = [f"{group}_{at}" for group in ("dry", "wet") for at in (1, 2, 3)]
RANDOM = np.random.default_rng(0)
COUNTS = RANDOM.poisson(RANDOM.lognormal(4, 2, (300, 1)) * RANDOM.uniform(0.5, 2, 6))
NAMES = ["".join(RANDOM.choice(list("ABCDEFGHKLMN"), 3)) + str(at) for at in range(300)]


def counts(columns=SAMPLES, label="name", rows=NAMES):
    return pd.DataFrame(COUNTS, pd.Index(rows, name=label), columns)


def fitted(table):
    return np.transpose([table.values(n) for n in table.names if table.roles[n] is Role.FEATURE])


@pytest.mark.parametrize(
    "frame",
    [
        counts(),
        counts(list("ABCDEF"), "Gene ID"),
        counts(list("ABCDEF"), "", [f"ENSG{at:011}" for at in range(300)]),
        counts([f"GSM{7 * at + 1000}" for at in range(6)], rows=[f"a {n}" for n in NAMES]),
        counts([f"ID{at}" for at in range(6)], "OTUs"),
        counts(label="Entrez", rows=range(5, 905, 3)),
    ],
)
def test_samples_in_columns_are_inferred(read, frame):
    table = read(frame.to_csv())
    assert table.reading.transpose and table.texts["Sample"].tolist() == list(frame)
    assert_array_equal(fitted(table), COUNTS.T)
    assert len(table.notes) == 1 and "--no-transpose" in table.notes[0]
    as_written = read(frame.to_csv(), transpose=False)
    assert as_written.rows == 300 and as_written.reading.transpose is False


@pytest.mark.parametrize(
    "frame",
    [
        counts([str(year) for year in range(2001, 2007)]),
        counts([f"week {at}" for at in range(6)]),
        counts([f"{sex}_{year}" for sex in "mf" for year in (2000, 2010, 2020)]),
        counts(["wheat", "rye", "oats", "maize", "rice", "barley"]),
        counts([f"Test {at}" for at in range(6)]).clip(30, 100),
        counts(["baseMean", "logFC", "lfcSE", "stat", "pvalue", "padj"], "gene"),
        counts().head(20),
    ],
)
def test_ordinary_tables_are_not_transposed(read, frame):
    table = read(frame.to_csv())
    assert table.rows == len(frame) and not table.reading.transpose and not table.sheets


def test_columns_of_proportions(read):
    frame = counts(label="food").head(40)
    assert read((frame / frame.sum()).to_csv()).rows == 6


def test_spectra_in_columns(read):
    curves = np.outer(2 + np.sin(np.linspace(0, 6, 80)), [1, 1.1, 1.3, 0.9]).round(4)
    frame = pd.DataFrame(curves, pd.Index(range(400, 480), name="Wavelength (nm)"), list("abcd"))
    table = read(frame.to_csv())
    assert table.names[:3] == ("Sample", "400", "401")
    assert_allclose(fitted(table), curves.T)
    assert read(frame.rename_axis("time").to_csv()).rows == 80


def test_columns_that_describe_features_and_closing_rows_are_no_data(read):
    frame = counts([f"/run/7/{name}.sorted.bam" for name in SAMPLES])
    frame.insert(0, "Length", RANDOM.integers(200, 9000, 300))
    frame.insert(0, "Chr", "I")
    frame["affinity"] = RANDOM.uniform(0, 500, 300).round(1)
    frame.loc["__no_feature"] = ["I", 0, *[10**7] * 6, 0]
    table = read(frame.to_csv())
    assert_array_equal(fitted(table), COUNTS.T)
    assert table.texts["Sample"].tolist() == SAMPLES
    assert all(name in table.notes[0] for name in ("Length", "affinity", "__no_feature"))
    assert read(frame.to_csv(), sheet="All columns").rows == 8


def test_a_shortened_name_is_joined_in_either_form(read):
    long = [f"/run/7/{name}.bam" for name in SAMPLES]
    for names in (long, SAMPLES):
        sheet = ["id,diet", *(f"{name},{'ab'[at % 2]}" for at, name in enumerate(names))]
        assert "".join(read(counts(long).to_csv(), joined=sheet).texts["diet"]) == "ababab"


def test_annotation_rows(read):
    header, *rows = counts(list("ABCDEF")).assign(path="repair").head(12).to_csv().splitlines()
    lines = [",left,,,right,,,", header, "Group,x,x,x,y,y,y,", "Grade,1,2,1,2,1,2,", *rows]
    table = read(lines)
    assert_array_equal(fitted(table), COUNTS[:12].T)
    assert table.group == "Group" and table.roles["Grade"] is Role.GROUP
    assert table.texts["Annotation 2"].tolist() == ["left"] * 3 + ["right"] * 3


@pytest.mark.parametrize("form", ["{quantity} {sample}", "{sample}.{quantity}"])
def test_the_measured_block_is_taken_and_the_others_are_offered(read, form):
    blocks = {"Unique peptides": COUNTS % 7, "Intensity": COUNTS * 3, "LFQ intensity": COUNTS}
    columns = {
        form.format(quantity=quantity, sample=sample): values[:, at]
        for quantity, values in blocks.items()
        for at, sample in enumerate(SAMPLES)
    }
    text = pd.DataFrame({"Protein IDs": NAMES, "Score": 1.5, **columns}).to_csv(index=False)
    table = read(text)
    assert table.sheets == ("LFQ intensity", "Intensity", "Unique peptides", "All columns")
    assert table.texts["Sample"].tolist() == SAMPLES
    assert_array_equal(fitted(table), COUNTS.T)
    assert_array_equal(fitted(read(text, sheet="intensity")), 3 * COUNTS.T)
    assert read(text, sheet="Intensity", transpose=False).rows == 300
    with pytest.raises(UserError, match=r"“iBAQ”.*“LFQ intensity”"):
        read(text, sheet="iBAQ")


def test_a_count_of_999_is_not_a_missing_code(read):
    frame = counts()
    frame.iloc[0] = [1, 0, 2, 999, 1, 3]
    assert read(frame.to_csv()).values(NAMES[0])[3] == 999


def test_transposing_toggles_from_what_was_inferred(write):
    snapshot = resolve(Document.of(Source(write(counts().to_csv()))))
    back = resolve(snapshot.transposed())
    assert (snapshot.table.rows, back.table.rows) == (6, 300)
    assert resolve(back.transposed()).table.rows == 6


def test_new_rows_are_transposed_like_the_fitted_table(write):
    document = Document.of(Source(write(counts().to_csv())))
    two = Source(write(counts()[SAMPLES[:2]].to_csv()))
    assert resolve(with_new_rows(document, two)).new.table.rows == 2


def test_a_script_does_not_read_a_transposed_file_plainly(read, write):
    table = read(text := counts().to_csv())
    assert original_of(write(text), table, NAMES, [], for_r=False) is None
