"""Finds a passage that says what the claim says, with the negation reversed."""

from bisect import bisect_left
from typing import NamedTuple

from .._match.negations import holds_negation
from .._text.patterns import pattern
from .._text.writing import is_unspaced
from .names import may_be_about_another
from .neighbourhood import Held, Neighbourhood
from .statement import Statement

_SAME_WORDING = 0.85
_AS_GOOD = 0.1
_WORD = pattern(r"[^\W\d_\u3040-\u9fff]+(?:['’]t\b)?|[不没沒未]有?|な(?:い|かった)|ません")
_ENDINGS = ("な", "ま")  # Japanese denies the word before
# These look like negations, and reverse nothing.
_IDIOM = pattern(
    r"""(?ix)not\ (?:only|just|merely|least|until)|no\ (?:more|less|fewer|later|doubt|matter)|(?:non|no|not)-|without
    |nicht\ nur|pas\ seulement|no\ s[oó]lo|不[仅僅但过過断斷少同久足到]|未[来來満]"""
)
# Under a condition nothing is asserted, and the other words can carry a negation's sense.
_UNSURE = pattern(
    r"""(?ix)\b(?:if|unless|whether|until|without|instead|rather|but|only|few|little|hardly|rarely|seldom|barely
    |fail|refus|den[iy]|declin|reject|avoid|lack|prevent|stop|ban|prohibit|forb|absen|free\b|yet|myth|false|wrong|doubt
    |un[a-z]+(?:ed|ble|ly|wn|ar|re)\b|impossib|except|wenn|falls|ob\b|ohne|si\b|sans|sin\b)"""
)
# What may stand between a negation and the word that it denies: "not been approved", "no longer safe".
_BETWEEN = pattern(r"(?:\s+\w+){0,2}\s*")


class _Negation(NamedTuple):
    start: int  # with the word that it denies
    end: int
    denies: str  # that word's key
    keys: frozenset[str]  # of its own words, such as "never"


def reversed_negation(near: Neighbourhood) -> Held | None:
    """The claim's negation, or the word that lacks one, with what the page says there."""
    claim, at = near.claim, near.closest
    statement = near.index.statement(at)
    ours, theirs = _negations(claim.statement), _negations(statement)
    if len(ours) + len(theirs) != 1:
        return None
    negation, plain = (ours[0], statement) if ours else (theirs[0], claim.statement)
    denied = next((term for term in plain.terms if term.key == negation.denies), None)
    if not denied or not _says_the_same(near, at, negation) or _is_said_both_ways(near, at, bool(ours)):
        return None
    spans = [(negation.start, negation.end), (denied.start, denied.end)]
    our_span, their_span = spans if ours else spans[::-1]
    return near.contradiction(claim.particular("negation", *our_span), at, *their_span)


def _says_the_same(near: Neighbourhood, at: int, negation: _Negation) -> bool:
    statements = (near.claim.statement, near.index.statement(at))
    words = near.claim.words - negation.keys
    # A particle changes the pairs of characters that it stands between, so those count one by one.
    characters = set(statements[1].text)
    shared = [key for key in words if key in near.keys(at) or (is_unspaced(key[0]) and characters.issuperset(key))]
    if len(words) < 2 or len(shared) < _SAME_WORDING * len(words) or may_be_about_another(near, at):
        return False
    is_a_question = any("?" in each.text or "？" in each.text for each in statements)
    is_repeated = any([term.key for term in each.terms].count(negation.denies) > 1 for each in statements)
    ours, theirs = ({cue.lower() for cue in _UNSURE.findall(each.text)} for each in statements)
    return ours == theirs and not is_a_question and not is_repeated


def _is_said_both_ways(near: Neighbourhood, best: int, is_negated: bool) -> bool:
    as_good = [at for at in near.related if at != best and near.share(at) >= near.share(best) - _AS_GOOD]
    return any(bool(_negations(near.index.statement(at))) == is_negated for at in as_good)


def _negations(statement: Statement) -> list[_Negation]:
    text, terms, found = statement.text, statement.terms, []
    if not terms or not holds_negation(text, 0, len(text)):
        return []
    for word in _WORD.finditer(text):
        start, end = word.span()
        if not holds_negation(text, start, end) or _IDIOM.match(text, start):
            continue
        own_keys = frozenset(term.key for term in terms if term.start < end and start < term.end)
        following = bisect_left(terms, end, key=lambda term: term.start)
        is_next = following < len(terms) and _BETWEEN.fullmatch(text, end, terms[following].start)
        if is_next and not word[0].startswith(_ENDINGS):
            found.append(_Negation(start, terms[following].end, terms[following].key, own_keys))
        elif word[0].startswith((*_ENDINGS, "nicht")) and following:
            found.append(_Negation(terms[following - 1].start, end, terms[following - 1].key, own_keys))
        else:
            found.append(_Negation(start, end, "", own_keys))  # "while others do not"
    return found
