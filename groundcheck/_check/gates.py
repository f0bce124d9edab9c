"""What an answer lacks: a citation for a quotation or a figure, a quotation that was checked, or being read at all."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._model.citation import Answer, Tie
from .._model.codes import CODES
from .._model.finding import AnswerReason
from .._model.inputs import Place, Skip
from .._model.left_out import SkippedFile, Uncited
from .reasons import Waivers

if TYPE_CHECKING:
    from .._model.draft import Draft


def uncited_in(answer: Answer, waivers: Waivers, *, required: bool) -> list[Uncited]:
    """In the order of the text. Unless citations are `required`, they are notes and change no outcome."""
    draft = answer.draft
    if draft is None:
        return []
    found = [
        ("uncited", each.text, (each.start, each.end))
        for each in draft.quotations
        if not each.markers and each.tie is not Tie.TITLE_OR_EXAMPLE
    ]
    if required:
        found += _uncited_figures(draft)
    items = []
    for code, text, span in sorted(found, key=lambda each: each[2]):
        item = Uncited(
            text=text,
            quote=text if code == "uncited" else None,
            answer_id=answer.id,
            message=CODES[code].message,
            help=CODES[code].help,
            place=draft.place_of(span[0]),
            span=span,
            is_note=not required,
            requested=required,
        )
        items.append(waivers.judged(item, [code]) if required else item)
    return items


def _uncited_figures(draft: "Draft") -> Iterator[tuple[str, str, tuple[int, int]]]:
    from .._claims import has_figure  # late, since most runs do without it

    for statement in draft.statements:
        if statement.span and not statement.markers and has_figure(statement.own_words):
            yield "uncited_figure", statement.text, statement.span


def skipped_file(skip: Skip, waivers: Waivers) -> tuple[SkippedFile, list[AnswerReason]]:
    """The file as it is listed. One that could be an answer is a reason too, which every format has room for."""
    item = SkippedFile(
        file=skip.file,
        message=f"not read: {skip.cause}",
        place=Place(skip.file),
        is_note=not skip.could_be_answer,
        requested=False,
    )
    item = waivers.judged(item, ["unread"] if skip.could_be_answer else [])
    return item, [
        AnswerReason(each.code, each.outcome, item.message, item.place, None, each.waived_by) for each in item.reasons
    ]


class QuoteRequirement:
    """Under `require_quotes`, the answers none of whose quotations was checked. That is known only from findings."""

    def __init__(self) -> None:
        self._starts: list[int] = []
        self._unmet: dict[int, AnswerReason] = {}  # by position in `_starts`

    def expect(self, first_citation: int, otherwise: AnswerReason) -> None:
        """For each answer in turn, with the number that its first citation has or would have."""
        self._unmet[len(self._starts)] = otherwise
        self._starts.append(first_citation)

    def met_by(self, citation: int) -> None:
        self._unmet.pop(bisect_right(self._starts, citation) - 1, None)

    def unmet(self) -> list[AnswerReason]:
        return list(self._unmet.values())
