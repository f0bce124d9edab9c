"""Where a space or a punctuation mark can come or go without making another word or number."""

from .._model.writing import is_unspaced
from .characters import DASHES, INVISIBLES, QUOTATION_MARKS, canonical, is_word_char

EDITABLE = frozenset(",;:.!?，；：。！？、．،؛؟" + QUOTATION_MARKS + DASHES)

_IN_NUMBER = ".,:·"
_FRACTIONS = "¼½¾⅓⅔⅕⅙⅛⅜⅝⅞"
_QUOTATION_REACH = 500
_MINUS = "-‐‑‒–−"
_IN_WORD = INVISIBLES.replace("\u200b", "")


def space_may_stand(text: str, position: int) -> bool:
    """Whether a space put in before `text[position]` would leave its words and numbers as they are."""
    outer_left, left = text[position - 2 : position - 1], text[position - 1 : position] if position else ""
    right, outer_right = text[position : position + 1], text[position + 1 : position + 2]
    if not left or not right:
        return True
    if right in _FRACTIONS:
        return left.isdecimal() or not is_word_char(left)
    if (is_word_char(left) or left in _IN_WORD) and (is_word_char(right) or right in _IN_WORD):
        return False
    if right.isdecimal():
        if left in _IN_NUMBER:
            return not outer_left.isdecimal() and not (left == "." and not outer_left.strip())
        if left in _MINUS:
            return bool(outer_left.strip())
    if outer_right.isdecimal():
        if right in _IN_NUMBER:
            return not left.isdecimal() and right != "."
        if right in _MINUS:
            return not (left.isalpha() and outer_left.isalpha() and not is_unspaced(left))
    return not (left in "<>!" and right == "=")


def is_loose_mark(text: str, position: int, *, before_footnote: bool = False) -> bool:
    """Whether `text[position]` is punctuation that stands outside any word or number."""
    mark = text[position : position + 1]
    if mark not in EDITABLE:
        return False
    left = text[position - 1] if position else ""
    right = "" if before_footnote else text[position + 1 : position + 2]
    if mark in DASHES:
        before, after = text[max(0, position - 2) : position].rstrip(), text[position + 1 : position + 3].lstrip()
        if (right.isdecimal() and mark not in "—―") or (before[-1:].isdecimal() and after[:1].isdecimal()):
            return False
        # HER2- is the opposite of HER2, and -f is not f.
        if mark in "-−" and is_word_char(left) != is_word_char(right) and not set(left + right) & set(DASHES):
            return False
    elif (mark == "." and right.isdecimal()) or (mark == "!" and right == "=") or is_feet_or_inches(text, position):
        return False
    return not (is_word_char(left) and is_word_char(right)) or (mark in "，；：。！？、" and not left.isdecimal())


def is_dash_between_words(text: str, position: int) -> bool:
    """One that has no spaces around it, so that something must take its place."""
    left, mark, right = text[position - 1 : position], text[position : position + 1], text[position + 1 : position + 2]
    return bool(mark) and mark in DASHES and left.isalpha() and right.isalpha()


def is_feet_or_inches(text: str, position: int) -> bool:
    """5' is not 5". After a digit, a mark closes a quotation only if one was opened."""
    if text[position] not in QUOTATION_MARKS or not text[position - 1 : position].isdecimal():
        return False
    mark = canonical(text[position])[0]
    return text[position] in "′″" or not any(
        canonical(text[index])[0] == mark and not is_word_char(text[index - 1 : index])
        for index in range(max(0, position - _QUOTATION_REACH), position)
    )
