"""SPSS, Stata and SAS files, read as they declare their columns."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pcaview.core.arrays import Vector
from pcaview.data import limits, names
from pcaview.data.cells.notation import CellType, cell_type
from pcaview.data.formats.delimited import dialect
from pcaview.data.formats.sheets import Sheet, read_sheet
from pcaview.data.formats.typed import from_frame, read_in_subprocess, read_in_subprocess_if_large
from pcaview.data.formats.value_labels import Labels, Variable, categorical
from pcaview.data.phrases import MinorNote, named
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.data.structure import roles
from pcaview.data.table import Texts
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted

_ICONV_NAMES = {"mac-roman": "macintosh", "utf-8-sig": "utf-8"}
_LEAST_SHARED_CODE = 99  # a smaller positive code may well be a value in another column
# A display format → the start of its count, and the count's step as a number of NumPy's units.
_DATES = {
    r"%-?t?d.*": ("1960", 1, "D"),
    r"%-?t[cC].*": ("1960", 0.001, "s"),
    r"%-?tw.*": ("1960", 365.25 / 52, "D"),
    r"%-?tm.*": ("1960", 1, "M"),
    r"%-?tq.*": ("1960", 3, "M"),
    r"%-?th.*": ("1960", 6, "M"),
    r"(?:[AEJS]?DATE|QYR|MOYR|WKYR)[\d.]*": ("1582-10-14", 1 / 86400, "D"),
    r"(?:DATETIME|YMDHMS)[\d.]*": ("1582-10-14", 1, "s"),
}
_TIMES = r"%-?t.*|([DM]?TIME|WKDAY|MONTH)[\d.]*"
# SAS uses some of the same names, and counts differently.
_SAS_DATES = {
    r"(DATETIME|DATEAMPM|MDYAMPM|[BE]8601D[NTZ]|IS8601DT|NLDATM|DT(DATE|MONYY|YEAR))[\d.]*": (
        "1960",
        1,
        "s",
    ),
    r"(DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQ)[BCDNPS]?|MONYY|YYMON|WEEKDAT[EX]|WORDDAT[EX]"
    r"|JULIAN|[BE]8601DA|IS8601DA|NLDATE|YEAR)[\d.]*": ("1960", 1, "D"),
}
_SAS_TIMES = r"(TIME|TIMEAMPM|TOD|HHMM|[BE]8601TM|IS8601TM|WEEKDAY|DOWNAME|MONNAME|MONTH)[\d.]*"
_MOST_STEPS = 1e15
_RECORD = 80  # bytes, in a SAS transport file


def read_statistical(data: bytes, kind: str, asked: Reading) -> RawTable:
    if kind == "SAS transport":
        return read_in_subprocess(kind, _read_transport, data, asked)
    # A damaged SPSS file can crash pyreadstat. Its Stata parser is much simpler.
    run = read_in_subprocess_if_large if kind == "Stata" else read_in_subprocess
    return run(kind, _read, data, kind, asked.encoding)


def _read_transport(data: bytes, asked: Reading) -> RawTable:
    """The file may hold several tables, and pyreadstat would read the later ones as rows."""
    if len(data) % _RECORD:
        raise EOFError
    library, *members = re.split(rb"(?=HEADER RECORD\*{7}MEMB)", data)
    sheets = []
    for member in members:
        file = library + member
        metadata = _parsed(file, "SAS transport", asked.encoding, metadataonly=True)[1]
        rows = len(member) // sum(metadata.variable_storage_width.values())  # the file does not say
        read = partial(_read, file, "SAS transport", asked.encoding)
        name = (metadata.table_name or "") * (len(members) > 1)
        sheets.append(Sheet(name, rows, metadata.number_columns, read, limits.SHEET_CELL))
    return read_sheet(sheets, asked, "The SAS transport file holds no table.")


def _read(data: bytes, kind: str, encoding: str | None) -> RawTable:
    metadata = _parsed(data, kind, encoding, metadataonly=True)[1]
    limits.check_cells(metadata.number_rows or 0, metadata.number_columns, limits.SHEET_CELL)
    dataframe, metadata = _parsed(data, kind, encoding)
    dates, times = (_SAS_DATES, _SAS_TIMES) if kind.startswith("SAS") else (_DATES, _TIMES)
    notes = _mask_declared_missing(dataframe, metadata)
    declared_roles, variables, measures = {}, {}, []
    for name in metadata.column_names:
        progress.report("Reading")
        labels = {
            c: t.strip() for c, t in metadata.variable_value_labels.get(name, {}).items() if t
        }
        display = metadata.original_variable_types[name] or ""
        measure = metadata.variable_measure[name]
        if metadata.readstat_variable_types[name] == "string":
            if labels:
                dataframe[name] = dataframe[name].map(labels).fillna(dataframe[name])
        elif date := next((dates[each] for each in dates if re.fullmatch(each, display)), None):
            dataframe[name] = _dates(dataframe[name].to_numpy(float), *date)
        elif re.fullmatch(times, display):
            declared_roles[name] = roles.NUMBER_DATE
        else:
            measures.append(measure)
            if labels or measure == "nominal":
                answers = {
                    code: label
                    for code, label in labels.items()
                    if not (isinstance(code, str) or _is_declared(code, metadata, name))
                }
                variables[name] = Variable(dataframe[name].to_numpy(float), answers, measure)

    categories = set(categorical(variables, measures))
    codes, label_notes = _mask_nonresponse(dataframe, variables, categories)
    labelled = set()
    for name, each in variables.items():
        if name in categories and each.answer_labels:
            dataframe[name] = _labelled(dataframe[name].to_numpy(float), each.labels)
            # Labels that are all numbers, such as "10 mg", are the measurements themselves.
            if any(cell_type(label) is not CellType.NUMBER for label in each.answer_labels):
                labelled.add(name)
                declared_roles[name] = roles.CATEGORY
        elif name in categories:
            declared_roles[name] = roles.infer_code_role(dataframe[name].to_numpy(float))
        elif each.has_ordered_labels and not names.is_target(name):
            declared_roles[name] = roles.MEASUREMENT

    found = from_frame(dataframe)
    place = {name: at for at, name in enumerate(metadata.column_names)}
    own = metadata.file_encoding or ("utf-8" if _is_unicode_stata(data) else "cp1252")
    return replace(
        found,
        header=replace(found.header, codes=frozenset(place[name] for name in labelled)),
        reading=Reading(encoding=_known_name(encoding or own)),
        notes=(*label_notes, *notes),
        roles={place[name]: guess for name, guess in declared_roles.items()},
        missing_codes=frozenset(code for code in codes if code >= _LEAST_SHARED_CODE or code < 0),
    )


def _is_declared(values: Any, metadata: Any, name: str) -> Any:
    """Whether a value, or each of a column's, is one that an SPSS file declares to be missing."""
    ranges = metadata.missing_ranges.get(name, [])
    return np.any([(values >= each["lo"]) & (values <= each["hi"]) for each in ranges], axis=0)


def _mask_declared_missing(dataframe: pd.DataFrame, metadata: Any) -> list[str]:
    counts = {}
    for name in metadata.missing_ranges:
        if (missing := _is_declared(dataframe[name], metadata, name)).any():
            dataframe[name], counts[name] = dataframe[name].mask(missing), int(missing.sum())
    cells = counted(sum(counts.values()), "cell")
    return (
        [MinorNote(f"The file marks {cells} of {named([*counts])} as missing.")] if counts else []
    )


def _mask_nonresponse(
    dataframe: pd.DataFrame, variables: Mapping[str, Variable], categories: set[str]
) -> tuple[set[float], list[str]]:
    """Returns the codes that were found, and a note."""
    counts, labels = {}, dict[tuple[float, str], None]()
    for name, each in variables.items():
        progress.report("Reading")
        codes = each.nonresponse_codes | (set() if name in categories else each.out_of_range_codes)
        if (missing := np.isin(each.values, list(codes))).any():
            dataframe[name], counts[name] = (
                np.where(missing, np.nan, each.values),
                int(missing.sum()),
            )
            labels |= {(code, each.labels[code]): None for code in each.levels if code in codes}
    note = (
        f"The values labelled {named([*dict.fromkeys(text for _, text in labels)])} were read as "
        f"missing. They are in {counted(sum(counts.values()), 'cell')} of {named([*counts])}."
    )
    return {code for code, _ in labels}, [note] if counts else []


def _parsed(
    data: bytes, kind: str, encoding: str | None, **options: Any
) -> tuple[pd.DataFrame, Any]:
    import pyreadstat

    progress.report("Reading")
    read = {
        # Without `user_missing`, it would not say which codes the file calls missing.
        "SPSS": partial(pyreadstat.read_sav, user_missing=True),
        "Stata": pyreadstat.read_dta,
        "SAS": pyreadstat.read_sas7bdat,
        "SAS transport": pyreadstat.read_xport,
    }[kind]
    codec = encoding and dialect.codec(encoding)
    try:
        return read(
            io.BytesIO(data),
            encoding=codec and _ICONV_NAMES.get(codec, codec.replace("_", "-")),
            disable_datetime_conversion=True,  # it knows only some of the formats
            **options,
        )
    except (pyreadstat.ReadstatError, UnicodeError) as error:
        if not re.search("encoding|codec|character set", str(error)):
            raise
        if kind == "SAS transport" and not encoding:  # which declares none
            return _parsed(data, kind, "cp1252", **options)
        raise UserError(
            f"The text in the {kind} file cannot be read as {codec or 'the file declares'}. "
            "Set the encoding that it was written in, such as cp1252."
        ) from None


def _known_name(encoding: str) -> str:
    """Python's name for the encoding, if it has one."""
    with suppress(UserError):
        return dialect.codec(encoding)
    return encoding


def _is_unicode_stata(data: bytes) -> bool:
    return bool(re.search(rb"<release>(?!117)", data[:64]))


def _dates(values: Vector, start: str, step: float, unit: str) -> Texts:
    codes, counts = pd.factorize(np.where(np.abs(values) < _MOST_STEPS, values, np.nan))
    steps = np.floor((counts * step).round(6)).astype(np.int64).astype(f"m8[{unit}]")
    written = (np.array(start, f"M8[{unit}]") + steps).astype(str).tolist()
    return np.array([*(text.replace("T", " ") for text in written), ""], object)[codes]


def _labelled(values: Vector, labels: Labels) -> Texts:
    codes, levels = pd.factorize(values)
    return np.array([*(labels.get(c, f"{c:.15g}") for c in levels.tolist()), ""], object)[codes]
