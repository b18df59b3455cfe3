"""The one gateway to the files in `resources/`."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds the folder inside the package; a checkout holds it alongside.
_ROOT = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"


def asset(name: str) -> Path:
    return _ROOT / name
