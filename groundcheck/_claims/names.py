"""Holds a claim's names against the page."""

from collections.abc import Iterator

from .._model.claim import Particular
from .._text.patterns import pattern
from .capitals import Name, names_in
from .neighbourhood import Held, Neighbourhood

# A name is replaced if a stretch has this much of the claim's other words, and of those beside the name.
_SAME_WORDING = 0.75
_SAME_PLACE = 0.8
# Much less is enough to doubt that a stretch speaks of the same one.
_LIKE_PLACE = 0.4
_AS_GOOD = 0.2
# A stretch with this many of the claim's words is about the same thing, even if the claim adds a name.
_MANY_WORDS = 5
_WEEKDAYS = ("monday", "tuesda", "wednes", "thursd", "friday", "saturd", "sunday")  # as keys
_VERB = pattern(r" (?:[a-z]+(?:ed|s)|had|will|won|made|sold|bought|paid|spent|said)\b")


def hold_names(near: Neighbourhood) -> Iterator[Held]:
    end = 0
    for name in near.claim.names:
        is_replaced = _is_replaced(near, name)
        if name.terms[0].start >= end and (name.is_sure or is_replaced):
            end = name.terms[-1].end
            particular = near.claim.particular("name", name.terms[0].start, end)
            yield Held(particular, not is_replaced and _is_on_page(near, name))


def is_title_on_page(near: Neighbourhood, quotation: Particular) -> bool:
    """Whether quotation marks hold a title, all in capitals, whose words the page has. Pages shorten titles freely."""
    statement = near.claim.statement
    quoted = [term for term in statement.terms if quotation.start <= term.start < quotation.end]
    terms = [term for term in quoted if len(term.key) > 1]  # not the "v." of a court case
    is_title = len(terms) > 1 and not any(statement.written(term)[0].islower() for term in terms)
    return is_title and quotation.text[0].isupper() and all(term.key in near.index.holders for term in terms)


def may_be_about_another(near: Neighbourhood, at: int) -> bool:
    """Whether a stretch lacks a name of the claim's, and either has another in its place or the page lacks it too."""
    absent = [name for name in near.claim.names if name.keys[-1] not in near.keys(at)]
    is_unmistakable = len(near.claim.words & near.keys(at)) >= _MANY_WORDS
    subjects = [name for name in absent if name.is_sure or _may_be_the_subject(near, name)]
    if not is_unmistakable and not all(_is_on_page(near, name) for name in subjects):
        return True
    others = [other for other in _names_at(near, at) if other.keys[-1] not in near.claim.words] if absent else []
    statement = near.index.statement(at)
    pairs = [(name, other) for name in absent for other in others if name.is_sure or other.is_sure or name.run[0] == 0]
    return any(near.same_place(name.run, statement, other.run) >= _LIKE_PLACE for name, other in pairs)


def _may_be_the_subject(near: Neighbourhood, name: Name) -> bool:
    """An opening word may be a name if a verb follows, unlike that of "Rich in iron"."""
    return _VERB.match(near.claim.statement.text, name.terms[-1].end) is not None


def _names_at(near: Neighbourhood, at: int) -> list[Name]:
    return names_in(near.index.statement(at), near.index.language)


def _is_on_page(near: Neighbourhood, name: Name) -> bool:
    """Its last word and at least half of all will do, as "Ito" does for "Mina Ito". So will an acronym."""
    index = near.index
    present = [key in index.holders for key in name.keys if len(key) > 1 or len(name.keys) == 1] or [True]
    if present[-1] and sum(present) >= len(present) / 2:
        return True
    initials = "".join(key[0] for key in name.keys)
    if len(initials) > 1 and initials in index.holders:
        return True
    written = near.claim.statement.written(name.terms[0])
    return written.isupper() and name.keys[0] in index.initials and all(present[1:])


def _is_replaced(near: Neighbourhood, name: Name) -> bool:
    """Whether the best stretch has another name where the claim has this one, and none as good has this one."""
    if not near.related:
        return False
    best = near.closest
    share = near.share_but_names(best)
    as_good = [at for at in near.related if near.share_but_names(at) >= share - _AS_GOOD]
    if share < _SAME_WORDING or any(near.keys(at).issuperset(name.keys) for at in as_good):
        return False
    if share < 1 and not name.is_sure and name.keys[-1] in near.index.holders:
        return False  # perhaps a plain word, or the subject of the whole page
    others = [other for other in _names_at(near, best) if other.keys[0] not in _WEEKDAYS]
    if any(_is_abbreviation(name, other) for other in others):
        return False
    is_an_owner = near.claim.statement.text.startswith(("'s", "’s"), name.terms[-1].end)
    is_surely_a_name = name.is_sure or (share == 1 and (is_an_owner or _may_be_the_subject(near, name)))
    telling = [other for other in others if is_surely_a_name or other.is_sure]
    rivals = [other for other in telling if not near.claim.words.issuperset(other.keys)]
    return any(near.same_place(name.run, near.index.statement(best), other.run) >= _SAME_PLACE for other in rivals)


def _is_abbreviation(one: Name, other: Name) -> bool:
    short, long = sorted((one.keys, other.keys), key=len)
    is_a_part = short != long and set(short) <= set(long) and short[-1] == long[-1]
    return is_a_part or short[0][:2] == "".join(key[0] for key in long[:2])
