# PyInstaller's recipe for Linux, Windows and macOS. `build.py` runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from icon import write_icon
from notices import write_licences
from trim import stripped, trimmed

from pcaview import __version__

work = Path(workpath)
windows, mac = sys.platform == "win32", sys.platform == "darwin"
icon = write_icon(work / ("icon.icns" if mac else "icon.ico"))

analysis = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    datas=collect_data_files("pcaview") + collect_data_files("chardet"),
    # Compiled modules import these where PyInstaller cannot see it.
    hiddenimports=[
        *collect_submodules("chardet"),
        *collect_submodules("pyreadstat"),
        "scipy.io._fast_matrix_market._fmm_core",
        *(f"PIL.{name}ImagePlugin" for name in "Avif Bmp Gif Jpeg Png Ppm Tiff WebP".split()),
        *("bz2", "gzip", "lzma"),  # imported by name
    ],
    excludes=[
        *("readline", "curses", "tkinter", "sqlite3", "ssl", "_ssl", "_hashlib"),
        *("setuptools", "pkg_resources", "pip", "pydoc_data"),
        *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtTest"),
        *("PIL.ImageQt", "PIL.ImageTk", "PIL._imagingtk"),
    ],
)
files = trimmed(analysis.binaries + analysis.datas)
write_licences(analysis.pure + files, work / "licences")
if sys.platform == "linux":
    files = stripped(files, work / "stripped")
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon if windows else None,
        upx=False,
    )


programs = [program("pcaview", console=not (windows or mac))]
if windows:  # where a windowed program cannot print
    programs.append(program("pcaview-console", console=True))
licences = Tree(str(work / "licences"), "licences")
folder = COLLECT(*programs, files, licences, name="pcaview", upx=False)

if mac:
    project = "org.pcaview.project"
    tables = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "npy", "sav", "dta"]
    tables += ["sas7bdat", "xpt", "rds", "rda", "rdata", "mat", "mtx", "arff", "json", "jsonl"]
    BUNDLE(
        folder,
        name="pcaview.app",
        icon=icon,
        version=__version__,
        bundle_identifier="org.pcaview.pcaview",
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "pcaview project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [project],
                },
                {
                    "CFBundleTypeName": "Table",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "CFBundleTypeExtensions": tables,
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": project,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["pcaview"]},
                }
            ],
        },
    )
else:
    Path(folder.name, "_internal/licences").rename(Path(folder.name, "licences"))
