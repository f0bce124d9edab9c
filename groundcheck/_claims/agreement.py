"""Whether a claim's figure or date says what a page's does."""

from enum import IntEnum
from math import floor, isclose, log10

from .._text.numbers.units import POUND, same_currency
from .._text.numbers.values import Date, Day, Figure, Hedge, NumberForm

# How far from the page's figure a claim's may lie, as a share of it.
_ROUNDED = 0.05
_ABOUT = 0.10
_ORDER = 100
_BOUND = 0.25  # "over 100" is a fair report of 120, and a true one of 900


class Agreement(IntEnum):
    UNLIKE = 0  # of different kinds, as a price and a weight are
    DIFFERS = 1
    MAY_AGREE = 2  # not shown to be the same, and not to be held against the claim
    AGREES = 3


def agreement(claimed: Figure | Date, stated: Figure | Date) -> Agreement:
    if isinstance(claimed, Figure) and isinstance(stated, Figure):
        return _of_figures(claimed, stated)
    if isinstance(claimed, Figure) and claimed.form is NumberForm.DECADE:
        return max((_of_decade(claimed, day.year) for day in days_of(stated)), default=Agreement.UNLIKE)
    results = [_of_days(ours, theirs) for ours in days_of(claimed) for theirs in days_of(stated)]
    return max(results, default=Agreement.UNLIKE)


def days_of(number: Figure | Date) -> tuple[Day, ...]:
    if isinstance(number, Date):
        return number.readings
    return (Day(int(number.value)),) if number.form is NumberForm.YEAR else ()


def rounds_to(exact: float, figure: Figure, value: float) -> bool:
    """Whether `exact` gives `value` when it is rounded to as many digits as `figure` shows."""
    error = abs(exact - value)
    if error <= _last_place(value, figure.digits) / 2 * (1 + 1e-9):
        return True
    # Trailing zeros may be rounding, but 20 is no report of 17.
    return error <= _last_place(value, figure.digits - figure.zeros) / 2 and error <= _ROUNDED * abs(exact)


def _last_place(value: float, digits: int) -> float:
    return 10.0 ** (floor(log10(abs(value)) + 1e-9) - digits + 1) if value else 0


def _of_days(claimed: Day, stated: Day) -> Agreement:
    shared = [ours == theirs for ours, theirs in zip(claimed, stated, strict=True) if ours and theirs]
    if not shared:
        return Agreement.UNLIKE
    if not all(shared):
        return Agreement.DIFFERS
    return Agreement.AGREES if len(shared) == sum(map(bool, claimed)) else Agreement.MAY_AGREE


def _of_decade(decade: Figure, year: float) -> Agreement:
    span = 100 if decade.value % 100 == 0 and decade.value < 2000 else 10  # the 1800s
    if decade.value < 100:
        year %= 100
    return Agreement.AGREES if 0 <= year - decade.value < span else Agreement.UNLIKE


def _of_figures(claimed: Figure, stated: Figure) -> Agreement:
    forms = {claimed.form, stated.form}
    if NumberForm.DECADE in forms:
        is_dated = forms <= {NumberForm.DECADE, NumberForm.YEAR} and claimed.form is NumberForm.DECADE
        is_same = claimed.value % 100 == stated.value % 100 and len(forms) == 1
        return Agreement.AGREES if is_same else _of_decade(claimed, stated.value) if is_dated else Agreement.UNLIKE
    if forms <= {NumberForm.AMOUNT, NumberForm.FRACTION}:
        return _of_amounts(claimed, stated)
    # Years, ranks, labels and times are never rounded.
    if NumberForm.TIME in forms and len(forms) > 1:
        hour, time = (claimed, stated) if stated.form is NumberForm.TIME else (stated, claimed)
        return Agreement.AGREES if hour.is_bare and hour.value % 12 * 60 == time.value else Agreement.UNLIKE
    if not set(claimed.values).isdisjoint(stated.values):
        return Agreement.AGREES
    return Agreement.DIFFERS if len(forms) == 1 else Agreement.UNLIKE


def _of_amounts(claimed: Figure, stated: Figure) -> Agreement:
    in_our_unit = _converted(stated, claimed)
    if in_our_unit is None:
        return Agreement.UNLIKE
    if not same_currency(claimed.currency, stated.currency):
        # The same sum in another currency is a slip. Another sum may be a conversion.
        return Agreement.DIFFERS if claimed.value == stated.value else Agreement.MAY_AGREE
    by_value = _of_values(claimed, in_our_unit)
    is_alike = bool(claimed.currency) == bool(stated.currency) and bool(claimed.unit) == bool(stated.unit)
    if is_alike:
        is_unrelated = by_value is Agreement.DIFFERS and _is_of_another_order(claimed, stated, in_our_unit)
        return Agreement.UNLIKE if is_unrelated else by_value
    # With no unit on one side, only the very number shows that the same thing is meant.
    if any(isclose(ours, theirs) for ours in claimed.values for theirs in in_our_unit.values):
        return Agreement.AGREES
    if claimed.scale > 1 and stated.scale == 1 and by_value is Agreement.DIFFERS:
        return Agreement.UNLIKE  # "$5 million" and "55 teams"
    return by_value if claimed.scale > 1 or in_our_unit is not stated else Agreement.UNLIKE


def _is_of_another_order(claimed: Figure, stated: Figure, in_our_unit: Figure) -> bool:
    """As 11 years and 120 minutes are. The same number with another unit is a slip."""
    small, large = sorted((abs(claimed.value), abs(in_our_unit.value)))
    return claimed.unit != stated.unit and claimed.value != stated.value and large > _ORDER * small


def _converted(stated: Figure, claimed: Figure) -> Figure | None:
    """The page's figure in the claim's unit, or None if they measure different things."""
    ours, theirs = claimed.unit, stated.unit
    if ours and theirs and ours.dimension != theirs.dimension:
        return None
    if ours and theirs:
        factor, shift = theirs.size / ours.size, (theirs.zero - ours.zero) / ours.size
    elif ours and ours.dimension == "percent" and stated.form is NumberForm.FRACTION:
        factor, shift = 100 / ours.size, 0
    elif theirs and theirs.dimension == "percent" and claimed.form is NumberForm.FRACTION:
        factor, shift = theirs.size / 100, 0
    elif (ours and stated.form is NumberForm.FRACTION) or (theirs and claimed.form is NumberForm.FRACTION):
        return None
    elif (ours and stated.currency) or (theirs and claimed.currency):
        return stated if (ours or theirs) == POUND and "GBP" in (stated.currency, claimed.currency) else None
    else:
        return stated
    converted = stated.times(factor)
    return converted._replace(values=tuple(value + shift for value in converted.values))


def _of_values(claimed: Figure, stated: Figure) -> Agreement:
    likely = max(_of_value(claimed, ours, stated, theirs) for ours in claimed.values for theirs in stated.values)
    if likely is not Agreement.DIFFERS or not (claimed.unlikely or stated.unlikely):
        return likely
    ours, theirs = claimed.values + claimed.unlikely, stated.values + stated.unlikely
    return min(Agreement.MAY_AGREE, max(_of_value(claimed, one, stated, other) for one in ours for other in theirs))


def _is_on_the_open_side(bound: Figure, limit: float, value: float) -> bool:
    return bound.hedge is (Hedge.OVER if value > limit else Hedge.UNDER)


def _of_value(claimed: Figure, ours: float, stated: Figure, theirs: float) -> Agreement:
    error = abs(ours - theirs)
    if error <= 1e-9 * abs(ours):
        return Agreement.AGREES
    is_loose = claimed.hedge is not Hedge.NONE or claimed.form is NumberForm.FRACTION
    if not is_loose and stated.hedge is Hedge.NONE and error > min(abs(ours), abs(theirs)):
        return Agreement.DIFFERS  # no rounding doubles a figure
    if _is_on_the_open_side(claimed, ours, theirs):
        if error <= _BOUND * abs(ours):
            return Agreement.AGREES
        return Agreement.DIFFERS if stated.hedge is claimed.hedge else Agreement.MAY_AGREE
    if rounds_to(theirs, claimed, ours) or (is_loose and error <= _ROUNDED * abs(theirs)):
        return Agreement.AGREES
    if _is_on_the_open_side(stated, theirs, ours) and error <= abs(theirs) and claimed.hedge is not stated.hedge:
        return Agreement.MAY_AGREE
    is_cut_off = 0 < theirs - ours < _last_place(ours, claimed.digits)  # 1.2 for 1.27
    is_converted = claimed.unit != stated.unit
    is_near = (is_loose or is_converted or stated.hedge is Hedge.ABOUT) and error <= _ABOUT * abs(theirs)
    may_be_rough = is_loose and claimed.hedge not in (Hedge.OVER, Hedge.UNDER)
    is_rough = may_be_rough and error <= _last_place(ours, claimed.digits - claimed.zeros) / 2
    if claimed.hedge is Hedge.ABOUT and (is_near or (is_rough and error <= _BOUND * abs(theirs))):
        return Agreement.AGREES
    if is_cut_off or is_near or is_rough or rounds_to(ours, stated, theirs):
        return Agreement.MAY_AGREE
    return Agreement.DIFFERS
