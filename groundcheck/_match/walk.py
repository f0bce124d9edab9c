"""The exact search: walks page and quote side by side, and gets past a difference only by a named rule."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from .._model import rules
from .._model.document import Span
from .._model.rules import Rule
from .._model.statuses import QUOTE_RANK, QuoteStatus
from .._text.patterns import pattern
from .._text.writing import NUMBER_ENDING, SUPERSCRIPTS
from .boundaries import doubts_at_end, doubts_at_start, ends_cleanly, starts_cleanly
from .characters import FRACTIONS
from .forms import Form, QuoteGap
from .gaps import may_resume, resumptions, takes_negation
from .page_index import PageIndex
from .steps import over_difference, over_span

_RANKS = 3  # verified, edited, hidden
_EDITED = QUOTE_RANK[QuoteStatus.EDITED]
_VARIABLE = pattern(r"(?<![^\W\d])[a-zα-ω]\Z")
_ENDINGS_OF_A_LETTER = ("th", "st", "o", "os", "e", "er", "ème")  # nth, and the French no
_State = tuple[int, int, tuple[Rule, ...]]  # in the page, in the quote, and the rules taken so far


class Hit(NamedTuple):
    """A walk that reached the quote's end: where on the page, and by which rules."""

    rank: int  # 0 is verified, 1 edited and 2 hidden
    start: int
    end: int
    taken: tuple[Rule, ...]
    form: Form


class OutOfStepsError(Exception):
    """The search has spent its `Budget`."""


class Budget:
    """Keeps the search linear in the page's length, whatever page and quote are."""

    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise OutOfStepsError


class Walk:
    """The search for one form of a quote.

    A state is a place in the page, a place in the quote and the rules taken to get there. States wait in one stack a
    rank, and a better rank's stack is emptied first, so the first state to finish is the best. What one start has
    explored, the next does not explore again.
    """

    def __init__(self, page: PageIndex, form: Form, budget: Budget, *, minds_negations: bool = True) -> None:
        self._minds_negations = minds_negations  # off only to show the passage from which a negation was left out
        self.met_negation = False
        self._page = page
        self._form = form
        self._budget = budget
        self._gap_starts = [*form.gaps, len(form.text)]
        self._best_rank: dict[tuple[int, int], int] = {}
        self._waiting: list[list[_State]] = []
        self._better_than = _RANKS

    def from_start(self, start: int, better_than: int = _RANKS) -> Hit | None:
        """The best hit that starts at `start`, if there is one of a rank below `better_than`."""
        self._budget.spend(len(self._form.text) // 256)
        if (start, 0) in self._best_rank:
            return None
        page, length = self._page, len(self._form.text)
        before = page.before(start)
        if not starts_cleanly(page, start, before):
            return None
        self._better_than = better_than
        self._waiting = [[] for _ in range(_RANKS)]
        self._wait(0, start, 0, (), *self._form.taken)
        for rank, waiting in enumerate(self._waiting[:better_than]):
            while waiting:
                position, at, taken = waiting.pop()
                if at > length:  # put here by `_finish`
                    return Hit(rank, start, position, taken, self._form)
                if at == length:
                    self._finish(rank, start, position, taken, before)
                elif self._best_rank.get((position, at), _RANKS) > rank:
                    self._best_rank[position, at] = rank
                    self._budget.spend(1)
                    self._step(rank, position, at, taken)
        return None

    def _wait(self, rank: int, position: int, at: int, taken: tuple[Rule, ...], *more: Rule) -> None:
        """Puts a state to wait, at the worst rank among its rules."""
        for rule in more:
            if rule not in taken:
                taken += (rule,)
                rank = max(rank, QUOTE_RANK[rule.status])
        self._waiting[rank].append((position, at, taken))

    def _finish(self, rank: int, start: int, end: int, taken: tuple[Rule, ...], before: str) -> None:
        """The quote is used up. If it may end here, it waits once more, since its edges may worsen its rank."""
        page = self._page
        after = page.after(end)
        if end > start and ends_cleanly(page, end, after):
            doubts = doubts_at_start(page, start, before)
            if page.reordered.starts and page.reordered.overlap(start, end):
                doubts += (rules.DIRECTION_OVERRIDE,)
            doubts += doubts_at_end(page, end, after, closes_with_period=self._form.closes_with_period)
            self._wait(rank, end, len(self._form.text) + 1, taken, *doubts)

    def _step(self, rank: int, position: int, at: int, taken: tuple[Rule, ...]) -> None:
        """Puts every next state to wait. The last is tried first, so the literal reading comes last."""
        page, quote = self._page, self._form.text
        if at in self._form.gaps and self._better_than > _EDITED:
            self._over_gap(rank, position, self._form.gaps[at], taken)
        first, following = bisect_left(page.span_starts, position), bisect_right(page.span_starts, position)
        kept: tuple[Rule, ...] = ()
        for span in page.spans[first:following]:
            if quote[at].isdecimal() and _runs_into_a_number(page.text, span, quote, at):
                kept = (rules.FOOTNOTE_IN_NUMBER,)
            elif span.rule is rules.SUPERSCRIPT and _flattens_a_power(page.text, span, quote, at):
                kept = (rules.FLAT_EXPONENT,)
            for next_position, next_at, rule in over_span(page, span, quote, at):
                shown = self._if_hidden(position, next_position) if quote[at:next_at].strip() else ()
                self._wait(rank, next_position, next_at, taken, rule, *shown, *(kept if next_at > at else ()))
        if page.text[position : position + 1] == quote[at]:  # run on to the next difference, span or gap
            next_span = page.span_starts[following] if following < len(page.span_starts) else len(page.text)
            next_gap = self._gap_starts[bisect_right(self._gap_starts, at)]
            run = _common_length(page.text, position, quote, at, min(next_span - position, next_gap - at))
            self._wait(rank, position + run, at + run, taken, *kept, *self._if_hidden(position, position + run))
        else:
            for next_position, next_at, rule in over_difference(page, position, quote, at):
                shown = self._if_hidden(position, next_position) if next_at > at else ()
                self._wait(rank, next_position, next_at, taken, rule, *shown, *(kept if next_at > at else ()))

    def _over_gap(self, rank: int, position: int, gap: QuoteGap, taken: tuple[Rule, ...]) -> None:
        """Puts a state to wait for each place at which the page may go on after the gap, the nearest on top."""
        places = resumptions(self._page, position, self._form, gap)
        self._budget.spend(4 + len(places) // 2)
        for place in reversed(places):
            if self._best_rank.get((place, gap.end), _RANKS) > max(rank, _EDITED):
                self._budget.spend(1 + (place - position) // 128)
                negated = self._minds_negations and takes_negation(self._page.text, position, place, gap)
                self.met_negation |= negated
                if not negated and may_resume(self._page, position, place):
                    self._wait(rank, place, gap.end, taken, *gap.rules)

    def _if_hidden(self, start: int, end: int) -> tuple[Rule, ...]:
        """The rule for hidden text, if any of the page's `start:end` is hidden."""
        hidden = self._page.hidden
        return (rules.HIDDEN_TEXT,) if hidden.starts and start < end and hidden.overlap(start, end) else ()


def _runs_into_a_number(text: str, note: Span, quote: str, at: int) -> bool:
    """Whether the digit at `quote[at]`, where `note` starts, would read as part of a number beside it."""
    if note.rule is not rules.LINKED_FOOTNOTE and note.rule is not rules.SUPERSCRIPT:
        return False
    if at > 1 and quote[at - 1] in ".," and quote[at - 2].isdecimal():
        return True  # 12.⁵ is not 12.5
    label = text[note.start : note.end]
    edges = (quote[at - 1 : at] + quote[at], label[-1] + text[note.end : note.end + 1])
    return note.rule is rules.LINKED_FOOTNOTE and any(len(pair) == 2 and pair.isdecimal() for pair in edges)


def _flattens_a_power(text: str, raised: Span, quote: str, at: int) -> bool:
    """Whether the quote has 2n for 2ⁿ or ex for eˣ: what is raised goes on in its line, and is no ending as in 4th."""
    if quote[at] in "^<" or quote[at] in SUPERSCRIPTS + FRACTIONS:
        return False
    exponent = text[raised.start : raised.end]
    if not quote[at - 1 : at].isdecimal():
        follows_a_variable = _VARIABLE.search(quote, max(0, at - 2), at) is not None
        return follows_a_variable and quote[at].isalpha() and exponent not in _ENDINGS_OF_A_LETTER
    is_in_line = quote[at] != " " or (exponent[0].isalpha() and quote.startswith(exponent[0], at + 1))
    return is_in_line and not NUMBER_ENDING.fullmatch(exponent)


def _common_length(text: str, position: int, quote: str, at: int, most: int) -> int:
    """How many characters page and quote share from here, at least 1 and at most `most`. Found by halving."""
    if text.startswith(quote[at : at + most], position):
        return most
    same, differing = 1, most
    while differing - same > 1:
        middle = (same + differing) // 2
        if text.startswith(quote[at + same : at + middle], position + same):
            same = middle
        else:
            differing = middle
    return same
