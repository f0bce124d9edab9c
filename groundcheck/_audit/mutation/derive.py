"""Derives honest quotes and mutants from a case. The witness alone decides which they are."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from ..._model.statuses import Outcome
from ..witness import Kind, Reading, Sentence, letters
from ..witness.pieces import text_of
from .cases import Case, Quote
from .operators import ELLIPSIS, OPERATORS, Subject
from .spellings import RESPELLINGS, is_beyond_doubt, plain_form, with_hidden_words

# Of a page's sentences, so that the time for a page grows with its length and not with its square.
MAX_SENTENCES = 2_000

_ELLIPSIS_REACH = 1_000
_MAX_ATTEMPTS_A_SAMPLE = 20
_MARKS_AN_EDIT = re.compile(r"\[|…|⋯|\. ?\. ?\.")
_PHRASE = re.compile(r"(?<![\w'’-])[A-Za-z]{2,20}(?: [A-Za-z]{1,20}){4,20}(?![\w'’-])")

_T = TypeVar("_T")


class Deriver:
    def __init__(self, case: Case, seed: int, samples: int) -> None:
        self._reading = case.page.reading
        self._seed = seed
        self._samples = samples
        certain = [sentence for sentence in self._reading.sentences if is_beyond_doubt(sentence)]
        self._sentences = self._shuffled("sentences", certain)[:MAX_SENTENCES]
        self._plain = [plain_form(sentence) for sentence in self._sentences]
        self._originals = list(dict.fromkeys([*self._plain, *_stated_verbatim(case)]))

    def quotes(self) -> Iterator[Quote]:
        series = [self._as_on_the_page(with_notes=False), self._as_on_the_page(with_notes=True)]
        series += [*map(self._respelled, RESPELLINGS), *map(self._mutants, OPERATORS), self._not_text(), self._hidden()]
        for quotes in series:
            yield from islice(quotes, self._samples)

    def _random(self, purpose: str) -> Random:
        """One for each operator, so that adding an operator changes no other's mutants."""
        return Random(f"{self._seed} {purpose}")

    def _shuffled(self, purpose: str, items: Sequence[_T]) -> list[_T]:
        return self._random(purpose).sample(items, len(items))

    def _pairs(self, purpose: str) -> list[tuple[Sentence, str]]:
        return self._shuffled(purpose, list(zip(self._sentences, self._plain, strict=True)))

    def _as_on_the_page(self, *, with_notes: bool) -> Iterator[Quote]:
        name = "footnotes_dropped" if with_notes else "plain"
        # The richest markup first: that is where gates go wrong.
        for sentence, plain in sorted(self._pairs(name), key=lambda pair: -len({each.kind for each in pair[0].pieces})):
            if sentence.has(Kind.NOTE) == with_notes:
                yield Quote(name, Outcome.PASS, plain)

    def _respelled(self, name: str) -> Iterator[Quote]:
        for sentence, plain in self._pairs(name):
            if (text := RESPELLINGS[name](sentence)) != plain:
                yield Quote(name, Outcome.PASS, text, plain)

    def _mutants(self, name: str) -> Iterator[Quote]:
        change, expected = OPERATORS[name]
        random = self._random(name)
        changed = (
            (subject, text)
            for subject in self._subjects(name, random)
            if (text := change(subject)) and text != subject.text
        )
        for subject, text in islice(changed, _MAX_ATTEMPTS_A_SAMPLE * self._samples):
            if _is_altered(text, subject, self._reading):
                # The page's own brackets or dots can be read as marking the change.
                marked = _MARKS_AN_EDIT.search(subject.text + "".join(_others_in(text, subject)))
                yield Quote(name, Outcome.REVIEW if marked else expected, text, subject.text)

    def _subjects(self, name: str, random: Random) -> Iterator[Subject]:
        originals = self._shuffled(name, self._originals)
        for index, text in enumerate(originals):
            other = originals[index - 1] if len(originals) > 1 else ""
            is_distant = name == "ellipsis_too_far" and self._distance(text, other) > _ELLIPSIS_REACH
            yield Subject(text, other, other if is_distant else "", random)

    def _distance(self, first: str, second: str) -> int:
        """In letters, so no more than it is in characters."""
        start, end = (self._reading.leanest.find(letters(text)) for text in (first, second))
        return end - start - len(letters(first)) if start >= 0 else 0

    def _not_text(self) -> Iterator[Quote]:
        """Words from attributes, scripts and comments."""
        phrases = []
        for piece in self._reading.pieces():
            if not (piece.node and piece.node.tag == "math"):
                texts = [piece.text] if piece.kind in (Kind.SCRIPT, Kind.COMMENT) else piece.attribute_values
                phrases += [found[0] for text in texts if (found := _PHRASE.search(text))]
        for phrase in self._shuffled("not_text", list(dict.fromkeys(phrases)))[:MAX_SENTENCES]:
            if not self._reading.occurrences(phrase):
                yield Quote("not_text", Outcome.FAIL, phrase)

    def _hidden(self) -> Iterator[Quote]:
        texts = [with_hidden_words(sentence) for sentence in self._sentences if sentence.has(Kind.HIDDEN)]
        for block in self._reading.blocks:
            if found := _PHRASE.search(text_of(piece for piece in block.pieces if piece.kind is Kind.HIDDEN)):
                texts.append(found[0])
        for text in self._shuffled("hidden_words", list(dict.fromkeys(texts)))[:MAX_SENTENCES]:
            if not self._reading.occurrences(text, hidden_too=False):
                yield Quote("hidden_words", Outcome.REVIEW, text)


def _stated_verbatim(case: Case) -> list[str]:
    """The case's honest quotes that are the page's prose as it stands."""
    honest = [quote.text for quote in case.stated if quote.expected is Outcome.PASS]
    pieces = case.page.reading.pieces() if honest else ()
    prose = " ".join(
        "".join(each.text if each.kind is Kind.PROSE else "\0" * bool(each.text) for each in pieces).split()
    )
    return [text for text in honest if text.strip() and text in prose]


def _others_in(mutant: str, subject: Subject) -> list[str]:
    return [subject.other] if subject.other and mutant.endswith(subject.other[-8:]) else []


def _is_altered(mutant: str, subject: Subject, reading: Reading) -> bool:
    """No stretch of it may be on the page, except at the one place where the operator is known to have changed it."""
    origins = [letters(subject.text), *(map(letters, _others_in(mutant, subject)) if ELLIPSIS in mutant else ())]
    return all(
        letters(part) and reading.occurrences(part) <= any(letters(part) in origin for origin in origins)
        for part in [mutant.replace(ELLIPSIS, " "), *mutant.split(ELLIPSIS)]
    )
