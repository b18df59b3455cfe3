"""Graphics items that stay in the scene from one drawing to the next."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

Item = TypeVar("Item")


@dataclass
class _Slot:
    item: Any
    order: int | None = None  # None while the item is hidden
    state: object = None


class ItemPool:
    """A drawing takes the items that it needs, from back to front. The others are hidden."""

    def __init__(self, adopt: Callable[[Any], object]) -> None:
        """`adopt` puts a new item into the scene."""
        self._adopt = adopt
        self._slots: dict[Hashable, _Slot] = {}
        self._counts: Counter[Hashable] = Counter()
        self._taken: set[Hashable] = set()

    def begin(self) -> "ItemPool":
        self._counts.clear()
        self._taken.clear()
        return self

    def take(
        self, kind: Callable[[], Item], *state: object, name: Hashable = None
    ) -> tuple[Item, bool]:
        """The next item of this kind and name, and whether it last showed another `state`."""
        key = kind, name, self._counts[kind, name]
        self._counts[kind, name] += 1
        if (slot := self._slots.get(key)) is None:
            self._slots[key] = slot = _Slot(kind())
            self._adopt(slot.item)
        if slot.order != (order := len(self._taken)):
            slot.item.setZValue(order)
            slot.item.setVisible(True)
        changed, slot.order, slot.state = slot.state != state, order, state
        self._taken.add(key)
        return slot.item, changed

    def end(self) -> None:
        for key, slot in self._slots.items():
            if slot.order is not None and key not in self._taken:
                slot.item.setVisible(False)
                slot.order = slot.state = None
