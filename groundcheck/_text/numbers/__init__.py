"""Figures and dates as people write them, in English, German, French, Spanish, Chinese and Japanese.

1. `dates` finds the dates. Their digits are no figures.
2. `numerals` and `spelled` find the bare numbers, in digits and in words.
3. `figures` widens each over its sign, currency, scale and unit (tables in `units`), and joins the ends of ranges.

Nothing is guessed away: where a spelling has two readings, as 1.234 and 01/02/2024 have, both are kept.
"""

from .figures import number_keys, numbers_in, quantity_around
from .values import Date, Figure, Hedge, NumberForm

__all__ = ["Date", "Figure", "Hedge", "NumberForm", "number_keys", "numbers_in", "quantity_around"]
