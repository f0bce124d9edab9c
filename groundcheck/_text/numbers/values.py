"""What is known about one figure or date."""

from enum import Enum
from typing import NamedTuple

from .units import Unit


class NumberForm(Enum):
    AMOUNT = "amount"
    YEAR = "year"  # 1998, which may be a count too
    DECADE = "decade"  # 1990s
    ORDINAL = "ordinal"  # 3rd, third, Q3
    FRACTION = "fraction"  # ½, two thirds
    TIME = "time"  # 4:30 p.m., as minutes on a twelve-hour clock
    LABEL = "label"  # Python 3.11, Table 2: it names a thing, and measures nothing


class Hedge(Enum):
    NONE = "none"
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"


class Day(NamedTuple):
    """A part that was not written is 0."""

    year: int = 0
    month: int = 0
    day: int = 0


class Date(NamedTuple):
    start: int
    end: int
    readings: tuple[Day, ...]  # two for 01/02/2024


class Figure(NamedTuple):
    """`text[start:end]` is all of it, from its sign or currency to its unit. Each end of a range is one figure."""

    start: int
    end: int
    values: tuple[float, ...]  # with sign and scale; more than one where each is as likely, as in "5m"
    digits: int  # how many were written, without leading zeros: 3 for 120 and for 0.0120
    zeros: int = 0  # how many of them are trailing zeros that rounding may have left: 1 for 120
    form: NumberForm = NumberForm.AMOUNT
    unlikely: tuple[float, ...] = ()  # what it means under another country's separators
    scale: float = 1
    currency: str = ""
    unit: Unit | None = None
    hedge: Hedge = Hedge.NONE
    spelled: bool = False
    ends_range: bool = False

    @property
    def value(self) -> float:
        return self.values[0]

    @property
    def is_bare(self) -> bool:
        return self.scale == 1 and not self.currency and not self.unit

    def times(self, factor: float) -> "Figure":
        values = tuple(value * factor for value in self.values)
        unlikely = tuple(value * factor for value in self.unlikely)
        return self._replace(values=values, unlikely=unlikely, scale=self.scale * abs(factor))
