"""The gate: tries each form of a quote at each place where it could stand, and keeps the best result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from .._model import rules
from .._model.document import Document
from .._model.match import Match, Passage
from .._model.rules import Rule
from .._model.statuses import QUOTE_RANK, QuoteStatus
from .._text.hyphens import DOUBTFUL_HYPHEN, with_hyphens_kept
from .._text.writing import without_surrogates
from .characters import canonical
from .forms import Form, forms_of, tidy
from .fragments import TextDirective, fold_for_fragments, has_directive
from .page_index import PageIndex
from .passage_links import PassageTerms
from .starts import Anchor, anchors_of, broken_starts, unbroken_starts
from .walk import Budget, Hit, OutOfStepsError, Walk

MAX_QUOTE_LENGTH = 20_000

_BASE_STEPS = 200_000
_CONTEXT = 80
_UNDECODED = "the quote was not found, but some of the page's bytes mean nothing in its encoding"
_STATUS_OF_RANK = (QuoteStatus.VERIFIED, QuoteStatus.EDITED, QuoteStatus.HIDDEN)


class Gate:
    """Finds quotes in one document. Safe to share between threads."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.terms = PassageTerms(document)

    @cached_property
    def _page(self) -> PageIndex:
        return PageIndex(self.document)

    @cached_property
    def _folded_for_fragments(self) -> str:
        return fold_for_fragments(self.document.text)

    def has_fragment(self, directive: TextDirective) -> bool:
        return has_directive(self._folded_for_fragments, directive)

    def find(self, quote: str, *, explain: bool = True) -> Match:
        """The best match for `quote`. Without `explain`, a miss is `not_found` however near a passage is."""
        match = self.find_without_terms(quote, explain=explain)
        if match.passage is None or match.passage.page:  # a link into a PDF names only the page
            return match
        terms = self.terms.of(match.passage.start, match.passage.end)
        return replace(match, passage=replace(match.passage, terms=terms))

    def find_without_terms(self, quote: str, *, explain: bool = True) -> Match:
        """As `find`, for a caller that makes no link to the passage. Its terms cost one more pass over the page."""
        match = self._find(quote, explain=explain)
        if DOUBTFUL_HYPHEN not in quote or match.status is QuoteStatus.VERIFIED:
            return match
        readings = [self._find(reading, explain=False) for reading in with_hyphens_kept(quote)]
        found = [each for each in (match, *readings) if each.status in _STATUS_OF_RANK]
        return min(found, key=lambda each: _STATUS_OF_RANK.index(each.status), default=match)

    def _find(self, quote: str, *, explain: bool) -> Match:
        if self.document.problem:
            return Match(QuoteStatus.UNCHECKED, detail=self.document.problem)
        if len(quote) > MAX_QUOTE_LENGTH:
            return Match(QuoteStatus.UNCHECKED, detail=f"the quote is longer than {MAX_QUOTE_LENGTH:,} characters")
        text, tidied_by = tidy(without_surrogates(quote))
        search = _Search(self._page, text)
        if not search.forms:
            return Match(QuoteStatus.NOT_FOUND, detail="the quote has no letter or digit")
        try:
            search.run()
        except OutOfStepsError:
            if not search.best:
                return Match(QuoteStatus.UNCHECKED, detail="page and quote are too repetitive to search to the end")
        if search.best:
            return self._found(search.best, quote, text, tidied_by)
        if self.document.undecoded:
            return Match(QuoteStatus.UNCHECKED, detail=_UNDECODED)
        return self._explained(search) if explain else Match(QuoteStatus.NOT_FOUND)

    def _found(self, hit: Hit, quote: str, tidy_quote: str, tidied_by: tuple[Rule, ...]) -> Match:
        """The match that a hit makes. An edited quote gets a diff."""
        start, end, trimmed_by = self._with_trims(hit)
        passage = self._passage(start, end)
        taken = (*hit.taken, *trimmed_by, *tidied_by)
        if passage.text == quote.strip():  # a literal copy needed no leave to differ
            taken = tuple(rule for rule in taken if rule.status is not QuoteStatus.VERIFIED)
        status = _STATUS_OF_RANK[max([hit.rank, *(QUOTE_RANK[rule.status] for rule in tidied_by)])]
        names = tuple(dict.fromkeys([rule.name for rule in taken]))
        if status is QuoteStatus.VERIFIED or all(rule.status is not QuoteStatus.EDITED for rule in taken):
            return Match(status, passage, names)
        from .diff import difference  # late, as is `nearest`: a run in which all verifies needs neither

        if trimmed_by and rules.INSERTION not in taken:
            return Match(status, passage, names, difference(self._page, hit.form.text, hit.start, hit.end))
        return Match(status, passage, names, difference(self._page, tidy_quote, start, end))

    def _with_trims(self, hit: Hit) -> tuple[int, int, list[Rule]]:
        """Widens the hit over what was trimmed off the quote, as far as the page has it too."""
        text, start, end = self.document.text, hit.start, hit.end
        taken: list[Rule] = []
        for lead, tail, rule in hit.form.trims:
            ours = text[max(0, start - len(lead)) : start] + text[end : end + len(tail)]
            theirs = lead + tail
            if ours != theirs:
                if [canonical(char)[0] for char in ours] != [canonical(char)[0] for char in theirs]:
                    taken.append(rule)
                    continue
                taken.append(rules.QUOTATION_STYLE if lead else rules.GLYPH_FORM)
            start, end = start - len(lead), end + len(tail)
        return start, end, taken

    def _explained(self, search: "_Search") -> Match:
        """Says why a search failed: a negation was left out, a near passage differs, or nothing is near."""
        from .diff import difference
        from .nearest import nearest_passage

        if hit := search.ignoring_negations():
            diff = difference(self._page, hit.form.text, hit.start, hit.end)
            detail = "the quote leaves out a negation"
            return Match(QuoteStatus.MISQUOTED, self._passage(hit.start, hit.end), diff=diff, detail=detail)
        form = search.plainest_form
        nearest = nearest_passage(self._page, form, search.anchors(form))
        if nearest is None and self.document.unread:
            return Match(QuoteStatus.UNCHECKED, detail=f"the quote was not found, but {self.document.unread}")
        if nearest is None:
            return Match(QuoteStatus.NOT_FOUND)
        # A scraper may have lost the characters before the page came here.
        if {"\ufffd" in part.page for part in nearest.diff if not part.same} == {True}:
            return Match(QuoteStatus.UNCHECKED, detail=_UNDECODED)
        return Match(QuoteStatus.MISQUOTED, self._passage(nearest.start, nearest.end), diff=nearest.diff)

    def _passage(self, start: int, end: int) -> Passage:
        text, part = self.document.text, self.document.part_at(start)
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        return Passage(text[start:end], start, end, before, after, part.page, part.name or None)


class _Search:
    """The search for one quote, in all its forms."""

    def __init__(self, page: PageIndex, quote: str) -> None:
        self.forms = [form for form in forms_of(quote) if form.letters]
        self.best: Hit | None = None
        self._page = page
        self._quote = quote
        self._met_negation = False
        self._anchors: dict[str, list[Anchor]] = {}

    @property
    def plainest_form(self) -> Form:
        """The form with the least of the quoter's own in it, which is the one to show in a diff."""
        whole = [form for form in self.forms if rules.INSERTION not in form.taken] or self.forms
        return min(whole, key=lambda form: len(form.text))

    def anchors(self, form: Form) -> list[Anchor]:
        if form.text not in self._anchors:
            self._anchors[form.text] = anchors_of(self._page, form.text)
        return self._anchors[form.text]

    def run(self) -> None:
        """Leaves the best hit in `best`, where it outlasts an `OutOfStepsError`. Stops at the first verified one."""
        for walk, start in self._attempts(self.forms):
            hit = walk.from_start(start, self.best.rank) if self.best else walk.from_start(start)
            self.best = hit or self.best
            self._met_negation |= walk.met_negation
            if hit and hit.rank == 0:
                return

    def ignoring_negations(self) -> Hit | None:
        """A hit that fails only because a gap in the quote takes a negation."""
        if not self._met_negation:
            return None  # the walks would go just as they did
        with suppress(OutOfStepsError):
            for walk, start in self._attempts([form for form in self.forms if form.gaps], minds_negations=False):
                if hit := walk.from_start(start):
                    return hit
        return None

    def _attempts(self, forms: list[Form], *, minds_negations: bool = True) -> Iterator[tuple[Walk, int]]:
        """Each walk with each start, cheapest first. Most quotes are settled before the page's skeleton is made."""
        page = self._page
        budget = Budget(_BASE_STEPS + len(page.text) // 4)
        walks = [(form, Walk(page, form, budget, minds_negations=minds_negations)) for form in forms]
        if walks and (literal := page.text.find(self._quote)) >= 0:
            yield walks[0][1], literal + sum(len(trim.lead) for trim in walks[0][0].trims)
        for form, walk in walks:
            for start in unbroken_starts(page, form):
                yield walk, start
        for form, walk in walks:
            if page.spans or form.gaps:
                for start in broken_starts(page, form, self.anchors(form)):
                    yield walk, start
