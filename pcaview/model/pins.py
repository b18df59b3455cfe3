"""Making, arranging and resolving pinned views."""

from dataclasses import replace

from pcaview.data.source import Source
from pcaview.model.document import Document, Pin, PinSlide
from pcaview.model.snapshot import Snapshot, resolve


def pin_of(snapshot: Snapshot, title: str, caption: str = "") -> Pin:
    document = snapshot.document
    source, new_rows = document.source.holding(snapshot.analysis.table.unedited), None
    if document.new_rows and snapshot.new:
        new_rows = document.new_rows.holding(snapshot.new.table)
    state = replace(document, source=source, new_rows=new_rows, pins=(), corrections=())
    return Pin(title, caption, state)


def document_of(pin: Pin, current: Snapshot) -> Document:
    """With the source of `current` if that has the same table, so that its work can be reused."""
    source = current.document.source
    if pin.table is not current.analysis.table.unedited:
        source = replace(pin.document.source, opening=Source().opening)
    return replace(pin.document, source=source)


def resolve_pin(pin: Pin, current: Snapshot) -> Snapshot:
    return resolve(document_of(pin, current), current)


def with_slide(document: Document, at: int, *slides: PinSlide) -> Document:
    """`slides` take the place of the one at `at`, or are added if that is past the end."""
    return replace(document, pins=(*document.pins[:at], *slides, *document.pins[at + 1 :]))


def with_slide_moved(document: Document, at: int, to: int) -> Document:
    slides = list(document.pins)
    slides.insert(min(max(to, 0), len(slides) - 1), slides.pop(at))
    return replace(document, pins=tuple(slides))


def with_slides_paired(document: Document, left: int, right: int) -> Document:
    """Two single pins become one slide, in the place of the `left` one."""
    pair = document.pins[left] + document.pins[right]
    return with_slide(with_slide(document, left, pair), right)


def slide_title(slide: PinSlide) -> str:
    return " | ".join(pin.title for pin in slide)
