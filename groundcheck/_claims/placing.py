"""Holds each figure and date of a claim against the page.

A number is found if the page has it in a stretch that bears on the claim, and has no other in a place that fits the
claim much better. Otherwise it is lacking, and `contradiction` says whether the page has another in its place.
"""

from collections.abc import Iterator
from functools import cache, partial
from heapq import nlargest

from .._text.numbers import Date, Figure, NumberForm, number_keys
from .._text.patterns import pattern
from .agreement import Agreement, agreement
from .contradiction import Candidate, contradicted, contradicts, dates_the_same_event
from .neighbourhood import Held, Neighbourhood
from .statement import Mention, Run, Statement

_MAX_HOLDERS, _BEST_HOLDERS = 60, 5
# A figure's stretch bears on the claim if it has this much of the wording, with its neighbours, or of the place.
_RELATED = 0.2
# A rival displaces the claim's number if it fits this well, and this much better.
_GOOD_FIT = 0.45
_BETTER_FIT = 0.15
_SAME_UNIT = 0.2
_OUT_OF_SCALE = 100
_FROM_OR_TO = pattern(r"\b(from|to)\s(?:[a-z]+\s)?\Z")
_TIME_HEAD = pattern(r"(?i)(?<![a-z])(?:year|date|period|fy|jahr|datum|année|año|fecha)(?![a-z])|年")
_IN = pattern(r"\s(?:in|for|en|im Jahr)\s(?:fiscal\s)?")
# With one of these, the writer has put a figure's minus sign into words.
_DECLINE = pattern(
    r"""(?ix)\b(?:f[ae]ll|drop|declin|decreas|down|los[st]|shr[aiu]nk|contract|lower|deficit|reduc|below|cut|less|slump
    |slid|plung|outflow|used|negativ|expens|cost|spen[dt]|paid|sank|rückg|verlust|baiss|perte|recul|ca[íiy]|pérdid)
    |[降减減亏損跌]|赤字|零下|マイナス"""
)


def hold_numbers(near: Neighbourhood, *, anywhere: bool) -> Iterator[Held]:
    """With `anywhere`, the wording cannot be compared, so a number counts wherever it stands."""
    is_rival = cache(partial(_is_rival, near))  # it goes through all of the claim's numbers
    for claimed in near.claim.numbers:
        particular = near.claim.particular(claimed.kind, claimed.number.start, claimed.number.end)
        candidates = sorted(_candidates(near, claimed), key=lambda each: -each.fit)
        own = next((each for each in candidates if each.agreement is Agreement.AGREES), None)
        differing = (each for each in candidates if each.agreement is Agreement.DIFFERS)
        rival = None if anywhere else next((each for each in differing if is_rival(each.at, each.mention.number)), None)
        if own and (anywhere or _stands(near, claimed, own, rival)):
            yield Held(particular, True, own.at)
        elif rival and contradicts(near, claimed, rival, candidates):
            yield contradicted(near, particular, claimed, rival)
        else:
            yield Held(particular, False)


def _candidates(near: Neighbourhood, claimed: Mention) -> Iterator[Candidate]:
    """The numbers of its kind, in the related stretches and in those that have this very number."""
    index = near.index
    stretches = list(near.related)
    for key in number_keys(claimed.number):
        stretches += nlargest(_BEST_HOLDERS, index.holders.get(key, [])[:_MAX_HOLDERS], key=near.share)
    for at in dict.fromkeys(stretches):
        for stated in index.statement(at).mentions:
            result = _agreement_in_context(near, claimed, at, stated)
            place = None if result is Agreement.UNLIKE else _place(near, claimed, at, stated)
            if place is not None:
                yield Candidate(at, stated, result, place, fit=(near.share(at) + place) / 2)


def _agreement_in_context(near: Neighbourhood, claimed: Mention, at: int, stated: Mention) -> Agreement:
    ours, theirs = claimed.number, stated.number
    statement = near.index.statement(at)
    if isinstance(ours, Figure) and isinstance(theirs, Figure):
        is_written_alike = statement.written(theirs) == near.claim.statement.written(ours)
        if is_written_alike and ours.scale == theirs.scale and ours.value * theirs.value >= 0:
            return Agreement.AGREES
        is_unscaled = bool(stated.cell) and theirs.form is NumberForm.AMOUNT and not theirs.unit and theirs.scale == 1
        if is_unscaled and ours.scale > 1 and abs(ours.value) > _OUT_OF_SCALE * abs(theirs.value):
            return Agreement.MAY_AGREE  # the table's scale may be stated where it was not looked for
        if stated.cell and not theirs.unit and theirs.form is NumberForm.AMOUNT:
            theirs = theirs._replace(currency=theirs.currency or ours.currency, unit=ours.unit)  # its heads have them
        unsigned = statement.text if ours.value < 0 else near.claim.text
        if ours.value * theirs.value < 0 and _DECLINE.search(unsigned):
            theirs = theirs.times(-1)
    result = agreement(ours, theirs)
    # A page says "on 5 June", and gives the year once, in its dateline.
    if isinstance(ours, Date) and result is Agreement.MAY_AGREE and near.index.holders.keys() >= {*number_keys(ours)}:
        return Agreement.AGREES if isinstance(theirs, Date) else result
    return result


def _place(near: Neighbourhood, claimed: Mention, at: int, stated: Mention) -> float | None:
    """How well the spot of a page's number fits that of the claim's, from 0 to 1. None if it cannot be meant."""
    if stated.cell:
        return _place_in_table(near, claimed, at, stated)
    place = near.same_place(claimed.run, near.index.statement(at), stated.run)
    return min(1, place + _SAME_UNIT * _shared_parts(claimed.number, stated.number))


def _place_in_table(near: Neighbourhood, claimed: Mention, at: int, stated: Mention) -> float | None:
    """How much of what tells the row from others the claim has. None if it names other columns and not this one."""
    index, claim_keys = near.index, near.claim.statement.keys
    row = index.stretches[at].row
    assert row and stated.cell
    label = index.label_keys(at)
    if not _dates_its_row(stated):
        own_keys = claim_keys - _years_of_others(near, claimed)
        named = index.head_keys(stated.cell.head) & own_keys
        heads = {*row.cell_heads[1:], *(each.cell.head for each in index.statement(at).mentions if each.cell)}
        if any(named < index.head_keys(head) & own_keys for head in heads):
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


def _shared_parts(ours: Figure | Date, theirs: Figure | Date) -> int:
    """A unit, a month or a day that both have says as much as a word beside them."""
    if isinstance(ours, Figure) and isinstance(theirs, Figure):
        return ours.unit == theirs.unit and ours.unit is not None
    if isinstance(ours, Date) and isinstance(theirs, Date):
        return sum(one == other != 0 for one, other in zip(ours.readings[0], theirs.readings[0], strict=True))
    return 0


def _is_rival(near: Neighbourhood, at: int, stated: Figure | Date) -> bool:
    """A number that the claim has in another place is no rival: "from 10 to 20" does not contradict itself."""
    row = near.index.stretches[at].row
    if row and row.is_head:
        return False
    if isinstance(stated, Figure) and stated.spelled and stated.value == 1:
        return False
    return all(agreement(other.number, stated) is not Agreement.AGREES for other in near.claim.statement.mentions)


def _stands(near: Neighbourhood, claimed: Mention, own: Candidate, rival: Candidate | None) -> bool:
    if own.mention.cell and own.place == 1:
        return True  # the claim names its row, whatever other rows it has words of
    is_date = claimed.kind == "date"
    if is_date and not (rival and dates_the_same_event(near, rival)):
        return True  # a date may well stand apart, in a dateline or a heading
    if rival and rival.fit >= _GOOD_FIT and rival.fit > own.fit + _BETTER_FIT and rival.place > own.place:
        return False
    if rival and _is_mixed_up(near, claimed, own, rival):
        return False
    if not is_date and _runs_backwards(near, claimed, own):
        return False
    return is_date or max(near.share_around(own.at), own.place) >= _RELATED


def _runs_backwards(near: Neighbourhood, claimed: Mention, own: Candidate) -> bool:
    """Whether both tell of a change from one figure to another, and the claim's start is the page's end."""
    ours, theirs = _ends(near.claim.statement), _ends(near.index.statement(own.at))
    if sorted(ours.values()) != ["from", "to"] or sorted(theirs.values()) != ["from", "to"]:
        return False
    return {ours.get(claimed.run), theirs.get(own.mention.run)} == {"from", "to"}


def _ends(statement: Statement) -> dict[Run, str]:
    """The figures that follow "from" or "to", each with that word."""
    figures = [each for each in statement.mentions if each.kind == "figure"]
    words = (_FROM_OR_TO.search(statement.text, max(0, each.number.start - 20), each.number.start) for each in figures)
    return {figure.run: word[1] for figure, word in zip(figures, words, strict=True) if word}


def _is_mixed_up(near: Neighbourhood, claimed: Mention, own: Candidate, rival: Candidate) -> bool:
    """Whether the claim takes one figure of a sentence for another: the words around it are the other's."""
    if rival.at != own.at or claimed.kind != "figure":
        return False
    if rival.place == 1 and own.place < 1 - _BETTER_FIT:
        return True
    statement = near.index.statement(own.at)
    own_sides, rival_sides = (near.same_neighbours(claimed.run, statement, each.mention.run) for each in (own, rival))
    return bool(rival_sides) and all(rival_sides) and not any(own_sides)
