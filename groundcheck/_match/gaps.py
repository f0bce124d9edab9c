"""Steps over an ellipsis or bracketed words in the quote."""

from collections.abc import Iterator

from .._model import rules
from .._text.patterns import pattern
from .._text.writing import is_unspaced
from .boundaries import ends_cleanly, starts_cleanly
from .characters import is_word_char
from .forms import Form, QuoteGap
from .negations import holds_negation, omission_takes_negation
from .page_index import PageIndex
from .starts import MAX_OMITTED, starts_between

MAX_REPLACED_WORDS = 5

_MAX_ENDING = 3  # -ing, and not -less
_UNSPACED_CHARS_A_WORD = 2
_SPACES = pattern(r"\s*")
_TOKEN = pattern(r"[^\w\s]*\w\S*")


def resumptions(page: PageIndex, position: int, form: Form, gap: QuoteGap) -> list[int]:
    """Where the page may go on after a gap that opens at `position`."""
    word_end = position
    while gap.changes_ending and word_end < position + _MAX_ENDING and page.text[word_end : word_end + 1].isalpha():
        word_end += 1
    if not ends_cleanly(page, word_end, page.after(word_end)):
        return []
    if rules.OMISSION in gap.rules:
        spaces = _SPACES.match(page.text, position)
        last = (spaces.end() if spaces else position) + MAX_OMITTED + 1
    else:
        last = _after_words(page.text, position, MAX_REPLACED_WORDS * gap.insertions)
    return starts_between(page, form, gap.end, position, last + 1)


def may_resume(page: PageIndex, position: int, resumption: int) -> bool:
    """Whether the page may go on at `resumption`, after a gap that opens at `position`."""
    within_reach = len(page.text[position:resumption].strip()) <= MAX_OMITTED
    return within_reach and starts_cleanly(page, resumption, page.before(resumption))


def takes_negation(text: str, position: int, resumption: int, gap: QuoteGap) -> bool:
    """Whether the gap would hide a negation that the page has in `position:resumption`."""
    if rules.OMISSION in gap.rules:
        return omission_takes_negation(text, position, resumption)
    # can[s] must not stand for cannot.
    while gap.changes_ending and position and is_word_char(text[position - 1]):
        position -= 1
    return holds_negation(text, position, resumption)


def _after_words(text: str, position: int, count: int) -> int:
    """The start of the first word that comes after `count` words."""
    for index, token in enumerate(_tokens(text, position)):
        if index == count:
            return token
    return min(len(text), position + MAX_OMITTED)


def _tokens(text: str, position: int) -> Iterator[int]:
    """Where each word from `position` on starts. Without spaces, every two characters count as a word."""
    for token in _TOKEN.finditer(text, position, position + MAX_OMITTED):
        if any(map(is_unspaced, token[0][:2])):
            yield from range(token.start(), token.end(), _UNSPACED_CHARS_A_WORD)
        else:
            yield token.start() + len(token[0]) - len(token[0].lstrip("\"'“‘([,;:."))
