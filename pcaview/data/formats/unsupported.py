"""Formats that are recognised but not read. Each error names the format and says what to do."""

import re
from collections.abc import Sequence

from pcaview.runtime.errors import UserError

_EXPORT = "Export its table as CSV, and open that."
_COPY = "Copy the table in it, and paste it into pcaview."
_UNPACK = "Unpack it, and open the table inside."
_MEASURE = "Open a table of measurements, with one row for each sample."
_PICTURE = "Open the picture file itself, or a folder of pictures."
_COUNT = "Open a table of counts or of other numbers that were computed from the sequences."
_GENOTYPES = "Convert the genotypes to numbers with “plink --recode A”, and open the .raw file."

# The first bytes, what the file is, and what to do.
_FORMATS = (
    (
        rb"MATLAB 7\.3 MAT",
        "a MATLAB version 7.3 file",
        "In MATLAB, save it again with the option '-v7'.",
    ),
    (rb"Octave-1-[LB]", "an Octave binary file", "In Octave, save it with the option -v7."),
    (
        rb"\x89HDF\r\n",
        "an HDF5 file (such as h5, h5ad, loom or netCDF-4)",
        "Export its matrix as CSV or in Matrix Market format, and open that.",
    ),
    (rb"CDF[\x01\x02\x05]", "a netCDF file", _EXPORT),
    (rb"SIMPLE  = +T", "a FITS file", _EXPORT),
    (rb"FCS\d\.\d    ", "a flow cytometry (FCS) file", "Export its events as CSV, and open that."),
    (
        rb"(?i)\s*LM3? *= *\d+\s*[\r\n]",
        "a TPS file of landmarks",
        "Align the landmarks by Procrustes analysis, and save one row for each specimen as CSV.",
    ),
    (
        rb"(?i)\s*##TITLE *=.*##JCAMP",
        "a JCAMP-DX spectrum",
        "Export the spectra as one CSV table, with one row for each spectrum.",
    ),
    (
        rb"<\?xml.{,300}<(indexedmzML|mzML|mzXML)",
        "a mass spectrometry (mzML or mzXML) file",
        "Open the table of peak intensities that your processing software exports.",
    ),
    (rb"##fileformat=VCF|BCF\x02", "a VCF or BCF file of variants", _GENOTYPES),
    (rb"\x6c\x1b\x01(?!\0)", "a PLINK .bed file", _GENOTYPES),
    (rb">[^\r\n]*+[\r\n]++[A-Za-z*-]{10,}+\s*+([A-Za-z>]|\Z)", "a FASTA file of sequences", _COUNT),
    (rb"@[^\r\n]*+\s++[A-Za-z]++\s++\+", "a FASTQ file of sequences", _COUNT),
    (rb"BAM\x01|CRAM[\x01-\x04]|@HD\tVN:", "a SAM, BAM or CRAM file of aligned sequences", _COUNT),
    (
        rb'\s*\{.{,300}"format": *"Biological Observation Matrix',
        "a BIOM file",
        "Convert it with “biom convert --to-tsv”, and open the result.",
    ),
    (
        rb"\x80[\x02\x03][\]}c(]|\x80[\x04\x05]\x95|\(dp[01]\n|c[\w.]+\n\w+\np[01]\n",
        "a Python pickle",
        "Loading one can run any code. In Python, save the table with “to_csv” or “to_parquet”.",
    ),
    (rb'\s*\{\s*"type": *"Topology"', "a TopoJSON map", _EXPORT),
    (rb"ARROW1\0|FEA1\0", "an Arrow or Feather file", "Save the table as CSV or Parquet."),
    (rb"SQLite format 3\0", "an SQLite database", _EXPORT),
    (rb"\0\x01\0\0Standard (Jet|ACE) DB", "an Access database", _EXPORT),
    (rb"\0{12}\xc2\xea\x81\x63", "a SAS catalogue of formats", "Open the .sas7bdat file instead."),
    (rb"\*\*COMPRESSED\*\* ", "a SAS CPORT file", "In SAS, save the table as .sas7bdat or CSV."),
    (rb".{40}ASCII SPSS PORT FILE", "an SPSS portable file", "In SPSS, save it as .sav."),
    (rb"%PDF-\d", "a PDF document", _COPY),
    (rb"\{\\rtf1", "an RTF document", _COPY),
    (rb"PK.{28}mimetypeapplication/vnd\.oasis\.opendocument\.(text|pres)", "a document", _COPY),
    (rb"\x89PNG\r\n", "a PNG image", _PICTURE),
    (rb"\xff\xd8\xff", "a JPEG image", _PICTURE),
    (rb"GIF8[79]a", "a GIF image", _PICTURE),
    (rb"II[*+]\0|MM\0[*+]", "a TIFF image", _PICTURE),
    (rb"BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(heic|avif)", "an image", _PICTURE),
    (rb".{128}DICM\x02\0|.{344}n\+1\0", "a medical image (DICOM or NIfTI)", _MEASURE),
    (rb"RIFF.{4}(WAVE|AVI )|ID3[\x02-\x04]\0|\0.{3}ftyp", "a sound or video recording", _MEASURE),
    (rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "a 7z, RAR or Zstandard archive", _UNPACK),
    (rb".{257}ustar[\0 ][0 ]", "a tar archive", _UNPACK),
)
# The same for zip archives, by the name of a member.
_ZIPS = (
    (r"word/document\.xml", "a Word document", _COPY),
    (r"ppt/presentation\.xml", "a PowerPoint presentation", _COPY),
    (r"Index/Document\.iwa", "an Apple Numbers or Pages document", _EXPORT),
    (r"[^/]*\.npy", "a NumPy .npz archive", "Save one array with “numpy.save”, and open that."),
    (r".*", "a zip archive", _UNPACK),
)
_SIGNATURE_BYTES = 2048


def check_signature(start: bytes) -> None:
    for pattern, what, advice in _FORMATS:
        if re.match(pattern, start[:_SIGNATURE_BYTES], re.DOTALL):
            raise _refusal(what, advice)


def check_zip(members: Sequence[str]) -> None:
    if any(name.startswith(("xl/", "xl\\", "content.xml")) for name in members):
        return
    for pattern, what, advice in _ZIPS:
        if any(re.fullmatch(pattern, name) for name in members or [""]):
            raise _refusal(what, advice)


def check_ole(data: bytes) -> None:
    """The container of Office's older formats names its streams in UTF-16."""
    if "Workbook\0".encode("utf-16-le") not in data and "WordDocument".encode("utf-16-le") in data:
        raise _refusal("a Word document", _COPY)


def _refusal(what: str, advice: str) -> UserError:
    how = " in this way" * (advice == _PICTURE)  # joined, compressed or piped
    return UserError(f"This is {what}, which pcaview does not read{how}. {advice}")
