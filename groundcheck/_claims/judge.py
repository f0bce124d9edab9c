"""What a judge is shown, how its reply is read, and how far it may move a verdict."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .._model.claim import ClaimStatus, ClaimVerdict, Particular, SourcePassage
from .._model.document import Document
from .._model.match import Passage
from .._text.patterns import pattern
from .verdict import MAX_PASSAGES

# In characters. A page's opening and a passage's surroundings tell what its "it" and "the company" are.
_SHORT_PAGE = 3_000
_OPENING = 400
_AROUND = 400
_MAX_PASSAGE = 2_000
_MAX_REPLY = 20_000  # of its end, where the answer is
_MAX_EVIDENCE = 10
# A word or two are on any page. In UTF-8, so that five Chinese characters count as much as three English words.
_MIN_EVIDENCE_BYTES = 15

_REASONING_START = pattern(r"(?i)\s*<(?:think|thinking|reasoning)>")
_REASONING_END = pattern(r"(?i)</(?:think|thinking|reasoning)>")
_OBJECT_START = pattern(r'\{\s*"')
_REFUSALS = ("false", "no", "unsupported", "not supported", "not_supported")
_ANSWERS = {"true": True, "yes": True, "supported": True} | dict.fromkeys(_REFUSALS, False)


class JudgeReply(NamedTuple):
    supported: bool
    evidence: tuple[str, ...]

    @property
    def has_evidence(self) -> bool:
        """Whether it cites enough to be worth verifying, and not so much that it cites the page at large."""
        longest = max((len(each.encode(errors="replace")) for each in self.evidence), default=0)
        return longest >= _MIN_EVIDENCE_BYTES and len(self.evidence) <= _MAX_EVIDENCE


def is_open_to_a_judge(verdict: ClaimVerdict) -> bool:
    """A page may call a thing by another name. No opinion makes up for a figure, date or quotation that it lacks."""
    is_movable = verdict.status in (ClaimStatus.LOCATED, ClaimStatus.UNCONFIRMED)
    return is_movable and all(map(_is_plain_name, verdict.lacking))


def _is_plain_name(particular: Particular) -> bool:
    """The number in a label such as "Route 66" is as exact as a figure."""
    return particular.kind == "name" and not any(map(str.isdigit, particular.text))


def excerpts(document: Document, passages: Sequence[Passage]) -> list[str]:
    """A short page whole; of a longer one, the opening and the passages with their surroundings. No hidden text."""
    text = document.text
    wanted = [(0, _SHORT_PAGE if len(text) <= _SHORT_PAGE else _OPENING)]
    wanted += [(max(each.start - _AROUND, 0), min(each.end, each.start + _MAX_PASSAGE) + _AROUND) for each in passages]
    joined: list[tuple[int, int]] = []
    for start, end in sorted(wanted):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    shown = (document.without_hidden_text(*_in_whole_words(text, start, end)).strip() for start, end in joined)
    return list(filter(None, shown))


def _in_whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Half of "164,000" or of "unsafe" would mislead. Text without spaces is cut where it falls."""
    if start > 0:
        start = max(start, text.find(" ", start, start + _AROUND // 2))
    if end < len(text) and (space := text.rfind(" ", end - _AROUND // 2, end)) > 0:
        end = space
    return start, end


def read_reply(text: str) -> JudgeReply | None:
    """The last answer in a model's text, past any reasoning, prose or code fence. None if it has none.

    >>> read_reply('<think>{"supported": true}? No.</think> So: {"supported": false, "evidence": []}')
    JudgeReply(supported=False, evidence=())
    """
    after_reasoning = _REASONING_END.split(text)[-1]
    if _REASONING_START.match(after_reasoning):
        return None
    objects = [{key.lower(): value for key, value in each.items()} for each in _objects(after_reasoning[-_MAX_REPLY:])]
    answers = [each for each in objects if "supported" in each or "verdict" in each]
    last = answers[-1] if answers else {}
    supported = _ANSWERS.get(str(last.get("supported", last.get("verdict"))).strip().lower())
    if supported is None:
        return None
    given = last.get("evidence")
    quotes = given if isinstance(given, list) else [given]
    return JudgeReply(supported, tuple(each.strip() for each in quotes if isinstance(each, str) and each.strip()))


def _objects(text: str) -> Iterator[dict[str, Any]]:
    decoder = json.JSONDecoder(strict=False)  # models copy a passage's line breaks as they are
    position = 0
    while start := _OBJECT_START.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except ValueError:
            position = start.end()
        except RecursionError:
            return
        else:
            yield value


def located_by(evidence: Sequence[SourcePassage], verdict: ClaimVerdict) -> ClaimVerdict:
    """The verdict once the gate has verified a judge's evidence, whose passages then come first."""
    first = [next((known for known in verdict.passages if _holds(known, each)), each) for each in evidence]
    passages = tuple(dict.fromkeys([*first, *verdict.passages]))[:MAX_PASSAGES]
    return verdict._replace(status=ClaimStatus.LOCATED, lacking=(), passages=passages, translated=False)


def _holds(outer: SourcePassage, inner: SourcePassage) -> bool:
    is_within = outer.passage.start <= inner.passage.start and inner.passage.end <= outer.passage.end
    return is_within and outer.source == inner.source
