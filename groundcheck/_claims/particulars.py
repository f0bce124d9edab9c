"""Reads a claim: its wording, and the particulars that a page must have too."""

from collections.abc import Iterator

from .._model.claim import Particular, ParticularKind
from .._text.language import FUNCTION_WORDS, language_of
from .._text.numbers import Date, Figure, Hedge, NumberForm
from .._text.patterns import pattern
from .capitals import names_in
from .digit_groups import digit_groups_claimed
from .statement import Mention, Statement, figures_among, read_statement

# Only this much of a claim is read, so a longer one is never `located`.
MAX_CLAIM_LENGTH = 5_000

_NOT_ASSERTED = pattern(
    r"""(?x)
      \[\^?\d{1,4}(?:[-–,;\ ]{1,3}\d{1,4}){0,20}\] | 【[^【】]{1,60}】  # markers: [1, 2]
    | (?<=\])\((?:https?:|\#)[^\s()]*+\) | https?://\S++ | \b(?:doi:\ ?)?10\.\d{4,9}/\S++  # addresses
    | (?<!\S)\(\d\)(?=\s)  # (1) first, (2) second
    | (?i:\(?\b(?:passages?|sources?|documents?|steps?)\ \d\d?\b  # (passage 2)
        (?:(?:,\ |,?\ and\ |\ &\ |[-–])\d\d?\b){0,9}\)?)  # steps 2 and 3
    | [*`]++  # Markdown
    """
)
_NOT_COUNTING = pattern(r"(?i)\bthe two\b(?![- ](?:hundred|thous|milli|billi))|\bthird[- ]part")
_QUOTATION = pattern(r"""(?<![\w"])"([^\s"][^"]*+)"|“([^“”]++)”|„([^„“]++)“|«([^«»]++)»|「([^「」]++)」""")


class ReadClaim:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        asserted = _NOT_ASSERTED.sub(lambda found: " " * len(found[0]), text[:MAX_CLAIM_LENGTH])
        self.statement = read_statement(asserted, language)  # of the text with its markers blanked
        self.words = self.statement.words
        self.numbers = [mention for mention in self.statement.mentions if _is_asserted(mention, self.statement)]
        self.names = names_in(self.statement, language)

    def particular(self, kind: ParticularKind, start: int, end: int) -> Particular:
        return Particular(kind, self.text[start:end], start, end)

    def digit_groups(self) -> Iterator[Particular]:
        """Those that make no number or date: a version, an address, or a figure with a digit too many."""
        numbers = [mention.number for mention in self.statement.mentions]
        for kind, start, end in digit_groups_claimed(self.statement.text):
            if not any(number.start < end and start < number.end for number in numbers):
                yield self.particular(kind, start, end)

    def quotations(self) -> Iterator[Particular]:
        for quotation in _QUOTATION.finditer(self.statement.text):
            words = quotation[quotation.lastindex or 0]
            start = quotation.start() + 1 + len(words) - len(words.lstrip())
            if any(map(str.isalnum, words)):
                yield self.particular("quotation", start, start + len(words.strip().rstrip(".,;")))


def has_figure(sentence: str) -> bool:
    """Whether a sentence states a figure. Dates, labels and small numbers in words do not count.

    >>> has_figure("Sales rose 12%."), has_figure("Python 3.11 came out in 2022, in two builds.[4]")
    (True, False)
    """
    language = language_of(sentence) or "en"
    claim = ReadClaim(sentence, language if language in FUNCTION_WORDS else "en")
    figures = figures_among(each for each in claim.numbers if each.kind == "figure")
    return any(each.form is not NumberForm.ORDINAL and not is_tally(each) for each in figures)


def is_tally(figure: Figure) -> bool:
    """A small number in words, which a writer may well have counted up."""
    return figure.spelled and figure.is_bare and figure.form is NumberForm.AMOUNT and figure.value <= 10


def _is_asserted(mention: Mention, statement: Statement) -> bool:
    """ "One", "first" and "second" are more often grammar than arithmetic, and so is an opening "Third"."""
    number = mention.number
    if isinstance(number, Date) or not number.spelled:
        return True
    if _NOT_COUNTING.search(statement.text, max(0, number.start - 4), number.end + 6):
        return False
    if number.form is NumberForm.ORDINAL:
        return number.value > 2 and bool(statement.text[: number.start].strip())
    return number.value != 1 or (number.unit is not None and number.hedge is not Hedge.NONE)
