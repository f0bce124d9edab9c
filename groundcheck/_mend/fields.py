"""The texts that were checked, and the way from an edit of one to an edit of the file."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from .._model.citation import Extent
from .._model.draft import HIDDEN, Draft
from .._model.origins import Origins
from .._text.edits import Edit
from .._text.patterns import pattern
from .answer_file import AnswerFile, CannotPlaceError
from .escaping import as_latex, as_markdown
from .values import Value

_SEEN = pattern(f"[^{HIDDEN}]+")


@dataclass(frozen=True, slots=True)
class DraftField:
    """A report: the file itself, Markdown that was made from the file, or a record's value."""

    draft: Draft
    file: AnswerFile
    value: Value | None

    @property
    def text(self) -> str:
        return self.draft.text

    def without_syntax(self, span: Extent) -> list[Extent]:
        """The span in pieces, around tags, links' addresses and markers."""
        return [found.span() for found in _SEEN.finditer(self.draft.visible, *span)]

    def escaped(self, words: str, at: int) -> str:
        """Plain words as they are written in `text` at an offset."""
        if self.file.is_latex:
            return as_latex(words)
        line = self.draft.plain[self.text.rfind("\n", 0, at) + 1 : at]
        return words if self.file.is_plain else as_markdown(words, starts_line=not line.strip())

    def in_file(self, edits: Sequence[Edit]) -> list[Edit]:
        if self.value:
            return self.value.in_file(edits)
        if self.draft.origins:
            return [self._before_conversion(edit) for edit in edits]
        if self.text != self.file.text:
            raise CannotPlaceError("its text was not found in the file")
        return list(edits)

    def _before_conversion(self, edit: Edit) -> Edit:
        assert self.draft.origins
        for attempt in (edit, _narrowed(edit, self.text)):
            if placed := self._copied(attempt, self.draft.origins):
                return placed
        raise CannotPlaceError("these words are written with commands")

    def _copied(self, edit: Edit, origins: Origins) -> Edit | None:
        """The same edit of the file, if what it replaces stands there as it was read."""
        start, end, text = edit
        # An insertion has no extent, so it goes by the character before it, or else by the one after it.
        tried = [(start, end)] if start < end else [(start - 1, start), (start, start + 1)]
        for span in tried:
            if (extent := origins.extent_in_file(*span)) is None:
                continue
            if extent.file != self.file.name:
                raise CannotPlaceError(f"these words are in {extent.file}")
            return Edit(extent.start + start - span[0], extent.end - (span[1] - end), text)
        return None


Field = DraftField | Value  # each has its `text`, and says how words are `escaped` and edits lie `in_file`


def _narrowed(edit: Edit, text: str) -> Edit:
    r"""Without the characters that it would keep, which may be written with commands: the `{,}` of `512{,}000`.

    A space that it would only drop stays too, as the `\,` before a unit does.
    """
    old, new = text[edit.start : edit.end].rstrip(), edit.text
    lead = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[lead:], new[lead:])
    return Edit(edit.start + lead, edit.start + len(old) - tail, new[lead : len(new) - tail])
