"""Figures that a writer could have worked out from a page's."""

from collections.abc import Iterator
from itertools import combinations

from .._text.numbers import Figure, Hedge, NumberForm
from .agreement import rounds_to

_MAX_OPERANDS = 12
_AMOUNTS = (NumberForm.AMOUNT, NumberForm.FRACTION)


def is_derivable(claimed: Figure, stated: list[Figure]) -> bool:
    """Whether it is a sum, difference, ratio or percentage of figures in `stated`, of which the first count."""
    if claimed.form not in _AMOUNTS:
        return False
    operands = [figure for figure in stated if figure.form in (*_AMOUNTS, NumberForm.YEAR)][:_MAX_OPERANDS]
    value = abs(claimed.value)
    # Otherwise the very figure, plus any small one, would pass for a sum.
    operands = [figure for figure in operands if not rounds_to(abs(figure.value), claimed, value)]
    slack = 0 if claimed.hedge is Hedge.NONE else 0.05 * value
    results = _results(claimed, operands)
    return any(abs(result - value) <= slack or rounds_to(result, claimed, value) for result in results)


def _results(claimed: Figure, operands: list[Figure]) -> Iterator[float]:
    wanted = _dimension(claimed)
    amounts = [figure for figure in operands if figure.form is not NumberForm.YEAR]
    if wanted in ("percent", "points"):
        shares = [figure.value for figure in amounts if _dimension(figure) == "percent"]
        size = claimed.unit.size if claimed.unit else 1
        yield from (100 - share for share in shares)
        ratios = [figure.value for figure in amounts if figure.is_bare and not figure.value.is_integer()]
        yield from (100 * abs(1 - ratio) for ratio in ratios)  # a hazard ratio of 0.8 is 20% less
        yield from (each / size for one, other in combinations(shares, 2) for each in (one + other, abs(one - other)))
    yield sum(figure.value for figure in amounts if _dimension(figure) == wanted)
    for one, other in combinations(operands, 2):
        small, large = sorted((abs(one.value), abs(other.value)))
        dimensions = {_dimension(one), _dimension(other)}
        if dimensions == {"year"} and wanted in ("time", ""):
            yield large - small
        elif dimensions == {wanted}:
            yield from (large + small, large - small)
        elif dimensions == {"percent", wanted}:
            yield small * large / 100
        if len(dimensions) == 1 and small and "year" not in dimensions:
            if wanted == "percent":
                yield from (100 * small / large, 100 * (large - small) / small, 100 * (large - small) / large)
            elif wanted == "times" or claimed.form is NumberForm.FRACTION:
                yield from (large / small, small / large)


def _dimension(figure: Figure) -> str:
    """Empty for counts and money, since a table often leaves the currency to its head."""
    if figure.form is NumberForm.YEAR:
        return "year"
    return figure.unit.dimension if figure.unit else ""
