"""A figure's style as a small JSON file, for use on other tables."""

import json
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from cattrs import Converter

from pcaview.data.phrases import quoted
from pcaview.model.document.figure_style import FigureStyle, GroupColor
from pcaview.model.project.codec import scalar
from pcaview.model.project.validation import require
from pcaview.runtime.errors import UserError
from pcaview.runtime.options import options_of

_FORMAT, _LARGEST = "pcaview style", 10_000_000  # bytes
# Titles describe one table, so they are no part of a style that is used on others.
_KEPT = [it for it in options_of(FigureStyle) if it.attribute not in ("title", "axis_titles")]


def style_as_json(style: FigureStyle) -> bytes:
    values = {option.declared.key: getattr(style, option.attribute) for option in _KEPT}
    return json.dumps({"format": _FORMAT, **values}, indent=2).encode()


def read_style(path: Path, current: FigureStyle) -> FigureStyle:
    """With the titles of the `current` style."""
    converter = Converter(detailed_validation=False)
    for kind in (str, int, float, GroupColor):
        converter.register_structure_hook(kind, scalar)
    converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))
    try:
        with path.open("rb") as file:
            data = json.loads(file.read(_LARGEST))
        require(data["format"] == _FORMAT)
        values = {}
        for option in _KEPT:
            value = converter.structure(data.get(option.declared.key, option.default), option.type)
            require(option.declared.accepts(value))
            values[option.attribute] = value
    except OSError as error:
        raise UserError(f"{quoted(path.name)} could not be read: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise UserError(f"{quoted(path.name)} is not a style that pcaview has saved.") from None
    return replace(current, **values)
