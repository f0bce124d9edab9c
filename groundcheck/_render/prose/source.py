"""A draft's text as the check read it. What the check set aside must not be shown as if it were checked prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from ..._model.draft import Draft
from ..._text.edits import Edit, edited
from ..._text.patterns import pattern

_SPACE_AFTER_BULLET = pattern(r"^ *+(?:#{1,6}|[-+*>]|[0-9]{1,9}[.)])\xa0", re.MULTILINE)
_INLINE_SYNTAX = pattern(r"[\\`*_~\[\]<&]")
_REST_IS_BLANK = pattern(r"[ \t\r]*+$", re.MULTILINE)
_LONE_RETURN = pattern(r"\r(?!\n)")


class MarkdownSource:
    """`text` is what the parser is given. Each line keeps its number."""

    def __init__(self, draft: Draft) -> None:
        written = _LONE_RETURN.sub(" ", draft.text).replace("\0", "\ufffd")
        edits = sorted(_edits(draft))
        self.text = edited(written, edits)
        self._edit_ends = [edit.end for edit in edits]
        self._shifts = [0, *accumulate(len(text) - (end - start) for start, end, text in edits)]

    def offset_of(self, offset: int) -> int:
        """Where an offset in the draft's text is in this one."""
        return offset + self._shifts[bisect_right(self._edit_ends, offset)]


def _edits(draft: Draft) -> Iterator[Edit]:
    text = draft.text
    for start, end in draft.left_out:
        ends_its_line = text[end - 1] == "\n" or _REST_IS_BLANK.match(text, end)
        # The escaped space keeps what follows from starting a block, or joining what went before.
        yield Edit(start, end, "\n" * text.count("\n", start, end) + ("" if ends_its_line else "&#32;"))
    for start, end in draft.html_code:
        yield Edit(start, end, _INLINE_SYNTAX.sub(r"\\\g<0>", text[start:end]))
    # Text pasted from a web page has no-break spaces, which would turn `# Title` into a paragraph.
    for bullet in _SPACE_AFTER_BULLET.finditer(text):
        space = bullet.end() - 1
        if draft.masked[space] == "\xa0":  # not in code or a comment
            yield Edit(space, space + 1, " ")
