"""The other ways to read a file, which are offered and chosen as if they were sheets."""

from collections.abc import Sequence
from dataclasses import replace

from pcaview.data.phrases import named, quoted
from pcaview.data.table import Table
from pcaview.runtime.errors import UserError

AS_IN_THE_FILE = "As in the file"
TOGETHER, SIDE_BY_SIDE = "All tables together", "Blocks side by side"
_UNCHANGED = (AS_IN_THE_FILE, TOGETHER, SIDE_BY_SIDE)
_SEPARATOR = ": "  # which the name of a workbook's sheet cannot contain
_LISTED = 10


def real_sheet(name: str | None) -> str | None:
    """The workbook's own sheet in a name such as "Results: As in the file"."""
    return name and name.partition(_SEPARATOR)[0]


def option_name(text: str) -> str:
    return " ".join(text.replace(":", " ").split())


def how_to_choose(what: str) -> str:
    return f"To read {what}, choose it under Sheet or with --sheet."


def can_be_reshaped(table: Table) -> bool:
    return any(name.endswith(_UNCHANGED) for name in table.sheets)


class Alternatives:
    """Collects what each stage of the reader offers, and tells it what the user chose."""

    def __init__(
        self,
        asked: str | None = None,
        sheets: Sequence[str] = (),
        sheet: str | None = None,
        reshape: bool = True,
    ) -> None:
        """Without `reshape`, the option that leaves the table as it is becomes the default."""
        self._asked, self._reshape = asked, reshape
        self._wanted = asked.split(_SEPARATOR)[bool(sheets) :] if asked else []
        self._names = list(sheets)
        self._chosen = sheet if sheets else None

    @property
    def pending(self) -> bool:
        """Whether the user asked for something that no stage has offered yet."""
        return bool(self._wanted)

    def asks_for(self, options: Sequence[str]) -> str | None:
        wanted = [part.casefold() for part in self._wanted[:1]]
        return next((option for option in options if option.casefold() in wanted), None)

    def take(self, options: Sequence[str]) -> str | None:
        """The option that the user asked for, which is then no longer pending."""
        if chosen := self.asks_for(options):
            del self._wanted[0]
        return chosen

    def choose(self, options: Sequence[str]) -> str:
        """Offers the options. The first is the default, and adds nothing to a sheet's name."""
        if not self._reshape:
            options = sorted(options, key=lambda option: option not in _UNCHANGED)
        chosen, names = self.take(options) or options[0], list(options)
        if len(options) > 1:
            at = len(self._names)
            if self._chosen:
                at = self._names.index(self._chosen)
                names = [self._chosen, *(self._chosen + _SEPARATOR + o for o in options[1:])]
            self._names[at : at + 1] = names
            self._chosen = names[options.index(chosen)]
        return chosen

    def recorded_in(self, table: Table) -> Table:
        if self._asked and self._wanted:
            choices = f"The choices are {named(self._names, _LISTED)}."
            raise UserError(
                f"There is no sheet {quoted(self._asked)}. "
                + (choices if self._names else "The file is not a workbook.")
            )
        reading = replace(table.reading, sheet=self._chosen or table.reading.sheet)
        return replace(table, sheets=tuple(self._names), reading=reading)
