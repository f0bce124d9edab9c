"""Whether a page says the same thing as a claim with another number. Each rule here is a reason not to accuse."""

from itertools import pairwise
from typing import NamedTuple

from .._model.claim import Particular
from .._text.numbers import Date, Figure, number_keys, numbers_in
from .._text.numbers.units import same_currency
from .._text.patterns import pattern
from .agreement import Agreement, agreement
from .derived import is_derivable
from .names import may_be_about_another
from .neighbourhood import Held, Neighbourhood
from .particulars import is_tally
from .statement import Mention, Statement, figures_among
from .tables import Cell

# The stretch has this much of the words beside the number, and of the claim's wording.
_SAME_PLACE = 0.2
_SAME_WORDING = 0.3
_SAME_THING = 0.5  # and this much of both together
_VERY_PLACE = 0.7
_YEAR_IN_PLACE = 0.3
_ALONE = 0.4  # of the wording, where there is only one number to choose
# If the page has the claim's number too, the other must fit this much better.
_BEYOND_DOUBT = 0.25
_AS_GOOD = 0.1
# Rewriting the claim asks for more than showing a passage does.
_SURE = 0.5
_REACH = 3
_LAST_DAY = 31
# Where this many words are the same, one that differs beside the number is more likely a synonym.
_MANY_WORDS = 8
_RELATIVE_YEAR = pattern(r"(?i)\b(?:this|last|next|following|previous) (?:year|season)\b")
_REREAD = 60  # characters on each side of a correction; all of a claim, for each number, would be quadratic
_DIGIT = pattern(r"\d")


class Candidate(NamedTuple):
    """A number on the page that the claim's could stand for."""

    at: int
    mention: Mention
    agreement: Agreement
    place: float  # how well the words beside it match, from 0 to 1
    fit: float  # the same, with those of the whole stretch


def contradicts(near: Neighbourhood, claimed: Mention, rival: Candidate, candidates: list[Candidate]) -> bool:
    ours, theirs = claimed.number, rival.mention.number
    if _is_a_slip_of_the_day(ours, theirs):
        return True
    if claimed.kind == "name" or not _says_the_same(near, claimed, rival, candidates):
        return False
    least_fit = rival.fit - _BEYOND_DOUBT
    if any(each.agreement is Agreement.AGREES and each.fit > least_fit for each in candidates):
        return False
    if any(each.agreement is Agreement.MAY_AGREE and each.fit >= rival.fit - _AS_GOOD for each in candidates):
        return False
    if claimed.kind == "date":
        return not any(isinstance(each, Date) and len(each.readings) > 1 for each in (ours, theirs))  # 01/02/2024
    assert isinstance(ours, Figure) and isinstance(theirs, Figure)  # only a year is like a date
    may_be_counted_up = (is_tally(ours) and rival.place < 1) or (is_tally(theirs) and rival.place < _SURE)
    if may_be_counted_up or _lies_in_a_range(near, ours, rival):
        return False
    is_the_same_number = abs(ours.value) == abs(theirs.value)  # but sign or unit
    return is_the_same_number or not is_derivable(ours, _operands(near, claimed, rival))


def contradicted(near: Neighbourhood, particular: Particular, claimed: Mention, rival: Candidate) -> Held:
    if min(rival.place, near.overlap(rival.at)) >= _SURE:
        particular = particular._replace(correction=_correction(near, claimed, rival.at, rival.mention))
    return near.contradiction(particular, rival.at, rival.mention.number.start, rival.mention.number.end)


def _is_a_slip_of_the_day(ours: Figure | Date, theirs: Figure | Date) -> bool:
    """Whether the claim has a day that no month has, and the page a real day of that month, if only in a dateline."""
    if not isinstance(ours, Date) or not isinstance(theirs, Date):
        return False
    our_day, their_day = ours.readings[0], theirs.readings[0]
    is_same_year = our_day.year == their_day.year or not (our_day.year and their_day.year)
    return is_same_year and our_day.month == their_day.month and 0 < their_day.day <= _LAST_DAY < our_day.day


def _says_the_same(near: Neighbourhood, claimed: Mention, rival: Candidate, candidates: list[Candidate]) -> bool:
    share = near.overlap(rival.at)
    # A stretch's only number of that kind is the one meant, wherever it stands.
    is_alone = sum(each.at == rival.at for each in candidates) == 1
    is_best = rival.at == near.closest
    is_in_place = rival.place >= _SAME_PLACE or (is_alone and is_best and share >= _ALONE)
    # A long claim joins several statements, so a passage may have little of it but the very spot.
    is_worded_alike = share >= _SAME_WORDING or rival.place >= _VERY_PLACE
    if not is_in_place or not is_worded_alike or rival.place + share < _SAME_THING:
        return False
    if claimed.kind == "date" and not dates_the_same_event(near, rival):
        return False
    is_less_exact = isinstance(claimed.number, Date) and isinstance(rival.mention.number, Figure)
    if is_less_exact and min(rival.place, share) < _SURE:
        return False  # a bare year, where the claim has a month
    is_a_bare_year = claimed.kind == "date" and isinstance(claimed.number, Figure)
    if is_a_bare_year and rival.place < _YEAR_IN_PLACE and near.share_but_names(rival.at) < _VERY_PLACE:
        return False
    if may_be_about_another(near, rival.at) or _is_of_another_time(near, claimed, rival):
        return False
    if rival.mention.cell:
        return rival.place > 0.5 and _is_the_only_cell_meant(near, rival.at, rival.mention.cell)
    if len(near.claim.words & near.keys(rival.at)) >= _MANY_WORDS:
        return True
    return not _measures_another_thing(near.claim.statement, claimed, near.index.statement(rival.at), rival.mention)


def dates_the_same_event(near: Neighbourhood, rival: Candidate) -> bool:
    """A page is full of dates of other events, so only a passage about as good as the best can contradict one."""
    if _RELATIVE_YEAR.search(near.index.statement(rival.at).text):
        return False  # the claim's date may be that one
    return near.share(rival.at) >= near.share(near.closest) - _AS_GOOD or near.overlap(rival.at) >= _SURE


def _is_of_another_time(near: Neighbourhood, claimed: Mention, rival: Candidate) -> bool:
    """Whether both the figure and its date or version differ, so that claim and page may both be right."""
    is_figure = claimed.kind == "figure"
    index, cell = near.index, rival.mention.cell
    head_keys = index.head_keys(cell.head) if cell else frozenset()
    stated = [each.number for each in index.statement(rival.at).mentions if each is not rival.mention]
    for other in (each.number for each in near.claim.numbers if (each.kind == "figure") != is_figure):
        if not head_keys.isdisjoint(number_keys(other)):
            continue
        results = [agreement(other, number) for number in stated]
        if any(key.startswith("#") for key in head_keys) or max(results, default=None) is Agreement.DIFFERS:
            return True
    return False


def _is_the_only_cell_meant(near: Neighbourhood, at: int, cell: Cell) -> bool:
    """Whether the claim names no other row, and names the cell's column if the row has several values."""
    other_words = near.claim.words - near.index.label_keys(at)
    if not all(other_words.isdisjoint(near.index.label_keys(other)) for other in near.related):
        return False
    is_named = not near.index.head_keys(cell.head).isdisjoint(near.claim.statement.keys)
    return is_named or all(each.cell in (None, cell) for each in near.index.statement(at).mentions)


def _measures_another_thing(claim: Statement, claimed: Mention, page: Statement, stated: Mention) -> bool:
    """Whether each has a word of its own in the same spot: "40 men" and "70 women", "net" and "gross income"."""
    ours, theirs = claimed.run[0], stated.run[0]
    pairs = [(ours + 1, theirs + 1, -1)] if claimed.kind == "figure" else []
    for our_noun in range(max(1, ours - _REACH), min(ours + _REACH + 1, len(claim.terms))):
        their_nouns = range(max(1, theirs - _REACH), min(theirs + _REACH + 1, len(page.terms)))
        pairs += [(our_noun - 1, at - 1, 1) for at in their_nouns if page.terms[at].key == claim.terms[our_noun].key]
    return any(
        _is_own_word(claim, one, side, page) and _is_own_word(page, other, side, claim) for one, other, side in pairs
    )


def _is_own_word(statement: Statement, position: int, side: int, other: Statement) -> bool:
    """Whether the term there is a word that `other` lacks, and touches its neighbour on `side`."""
    if position >= len(statement.terms):
        return False
    term = statement.terms[position]
    left, right = sorted((term, statement.terms[position + side]), key=lambda each: each.start)
    return right.start - left.end <= 1 and not term.key.startswith("#") and term.key not in other.keys


def _lies_in_a_range(near: Neighbourhood, ours: Figure, rival: Candidate) -> bool:
    """Whether the claim picks one value from the page's range."""
    if any(figure.ends_range for figure in figures_among(near.claim.numbers)):
        return False
    figures = figures_among(near.index.statement(rival.at).mentions)
    return any(high.ends_range and low.value <= ours.value <= high.value for low, high in pairwise(figures))


def _operands(near: Neighbourhood, claimed: Mention, rival: Candidate) -> list[Figure]:
    """The figures around the rival that the claim's could have been worked out from."""
    around = [rival.at, *near.related[:2], *near.index.around(rival.at)]
    # Points are not added to rebounds.
    counted = _counted(near.claim.statement, claimed)
    is_a_count = counted is not None and counted == _counted(near.index.statement(rival.at), rival.mention)
    operands = []
    for statement in map(near.index.statement, dict.fromkeys(around)):
        for mention in statement.mentions:
            counts_another = is_a_count and _counted(statement, mention) not in (None, counted)
            if not counts_another and not _is_in_an_unlike_column(mention, rival.mention):
                operands.append(mention)
    return figures_among(operands)


def _counted(statement: Statement, mention: Mention) -> str | None:
    """The key of the word right after a bare number."""
    number, following = mention.number, statement.terms[mention.run[1] : mention.run[1] + 1]
    is_bare = isinstance(number, Figure) and number.is_bare
    return following[0].key if is_bare and following and following[0].start == number.end + 1 else None


def _is_in_an_unlike_column(one: Mention, other: Mention) -> bool:
    """Nobody adds a price to a number of units. Columns whose heads have digits are years, and so alike."""
    heads = {each.cell.head if each.cell else "" for each in (one, other)}
    return len(heads) == 2 and all(head and not _DIGIT.search(head) for head in heads)


def _correction(near: Neighbourhood, claimed: Mention, at: int, stated: Mention) -> str | None:
    """The page's words, if they can stand where the claim's do and mean what they meant on the page."""
    ours, theirs = claimed.number, stated.number
    page_says = " ".join(near.index.statement(at).written(theirs).split())
    if isinstance(ours, Date) or isinstance(theirs, Date):
        return page_says if type(ours) is type(theirs) else None
    written = near.claim.statement.written(ours)
    if stated.scale:
        page_says = f"{page_says} {stated.scale.word}"
    our_digit, their_digit = _DIGIT.search(written), _DIGIT.search(page_says)
    if stated.cell and our_digit and their_digit and same_currency(ours.currency, theirs.currency):
        page_says = written[: our_digit.start()] + page_says[their_digit.start() :]
    # Read the corrected sentence again, since a range's other end or a table's head may have supplied a part.
    text = near.claim.statement.text
    before, after = text[max(0, ours.start - _REREAD) : ours.start], text[ours.end : ours.end + _REREAD]
    corrected = numbers_in(before + page_says + after, near.index.language)
    figure = next((each for each in corrected if each.start == len(before)), None)
    if not isinstance(figure, Figure) or figure.value != theirs.value:
        return None
    keeps_its_kind = bool(figure.unit) >= bool(ours.unit) and bool(figure.currency) >= bool(ours.currency)
    return page_says if keeps_its_kind else None
