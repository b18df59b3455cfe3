"""Undo and redo."""

from collections.abc import Mapping

from pcaview.model.document import Document

_MOST = 200


class History:
    """The Documents so far, and the place among them."""

    def __init__(self) -> None:
        self._documents: list[Document] = []
        self._at = -1

    def copy(self) -> "History":
        copy = History()
        copy._documents, copy._at = list(self._documents), self._at
        return copy

    @property
    def depth(self) -> int:
        """How many steps can be undone."""
        return self._at

    def can_step(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._documents)

    def step(self, by: int) -> Document:
        self._at += by
        return self._documents[self._at]

    def push(self, document: Document) -> None:
        past = self._documents[: self._at + 1]
        if past and past[-1] == document:
            self.amend(document)
            return
        # Sets of rows hold on to their table, so only the last two pieces of work are kept.
        changes = [at for at in range(1, len(past)) if _differ(past[at], past[at - 1])]
        if past and _differ(document, past[-1]) and changes:
            past = past[changes[-1] :]
        self._documents = [*past, document][-_MOST:]
        self._at = len(self._documents) - 1

    def amend(self, document: Document) -> None:
        self._documents[self._at] = document

    def revise(self, revised: Mapping[int, Document]) -> None:
        """Replace steps by their `id`, so that other steps which are equal to them stay."""
        self._documents = [revised.get(id(each), each) for each in self._documents]


def _differ(a: Document, b: Document) -> bool:
    return a.source.opening != b.source.opening
