"""Which cell of a table a claim's number stands for."""

from .._text.numbers import number_keys
from .._text.patterns import pattern
from .neighbourhood import Neighbourhood
from .statement import Mention

_TIME_HEAD = pattern(r"(?i)(?<![a-z])(?:year|date|period|fy|jahr|datum|année|año|fecha)(?![a-z])|年")
_IN = pattern(r"\s(?:in|for|en|im Jahr)\s(?:fiscal\s)?")


def place_in_table(near: Neighbourhood, claimed: Mention, at: int, stated: Mention) -> float | None:
    """How much of what tells the row from others the claim has. None if it names other columns and not this one."""
    index, claim_keys = near.index, near.claim.statement.keys
    row = index.stretches[at].row
    assert row and stated.cell
    label = index.label_keys(at)
    if not _dates_its_row(stated):
        own_keys = claim_keys - _years_of_others(near, claimed)
        named = index.head_keys(stated.cell.head) & own_keys
        cells = {*row.cells[1:], *(each.cell for each in index.statement(at).mentions if each.cell)}
        if any(named < index.head_keys(cell.head) & own_keys for cell in cells):
            return None
        if any(each.kind == "date" for each in near.claim.numbers):
            label |= {each.key for each in index.statement(at).mentions if _dates_its_row(each)}
    return len(label & claim_keys) / (len(label) or 1)


def _dates_its_row(stated: Mention) -> bool:
    """As in a table with one row for each country and year."""
    is_in_place = stated.cell is None or _TIME_HEAD.search(stated.cell.head) is not None
    return is_in_place and stated.kind == "date"


def _years_of_others(near: Neighbourhood, claimed: Mention) -> set[str]:
    """The keys of the claim's other years, if this figure has its own, as in "from 5 in 2023 to 7 in 2024"."""
    years = [each for each in near.claim.numbers if each.kind == "date"]
    own = next((each for each in years if each.run[0] >= claimed.run[1]), None)
    if not own or not _IN.fullmatch(near.claim.statement.text, claimed.number.end, own.number.start):
        return set()
    if any(each.run[0] == own.run[1] for each in years):
        return set()  # "5 and 7 in 2023 and 2024"
    return {key for each in years for key in number_keys(each.number)} - {*number_keys(own.number)}
