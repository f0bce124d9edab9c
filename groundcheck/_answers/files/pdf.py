"""Reports in PDF, which has lines and positions but no paragraphs, notes or blockquotes. Those are inferred."""

from contextlib import AbstractContextManager, nullcontext
from itertools import groupby, pairwise
from pathlib import Path

from ..._extract.pdf import run_pdf_worker
from ..._model.document import UnreadableError
from ..._model.inputs import Place, Problem
from ..._model.origins import FilePosition
from ..._text.patterns import pattern
from .pdf_lines import Footnote, Line, Run, labels_in, lines_of, split_footnotes, usual_size, without_furniture
from .pdf_paragraphs import BULLET, ITEM_NUMBER, Typesetting, joined_runs, paragraphs
from .writer import Conversion, MarkdownWriter

_PAGE_READER = Path(__file__).with_name("pdf_page.py")
_URL_START = pattern(r"(?i)https?://|www\.")
_LABEL = pattern(r"\[\w+\]|\d{1,3}[.)]|[^\w\"“(.…\[]")  # a key, a number or a bullet
_NOT_A_LETTER = pattern("[\x01-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LONGEST_HEADING = 150
_MIN_INDENT, _MAX_INDENT = 1.5, 8  # in ems


def convert_pdf(content: bytes, name: str) -> Conversion:
    reply = run_pdf_worker(content, _PAGE_READER)
    pages = [lines_of(page, number) for number, page in enumerate(reply["pages"], 1)]
    text = "".join(line.text for page in pages for line in page)
    if not text:
        raise UnreadableError("the PDF has no text layer: it is probably a scan")
    if 10 * len(_NOT_A_LETTER.findall(text)) > len(text):
        raise UnreadableError("the PDF's text layer is garbled: its fonts do not say which letters they draw")
    writer = MarkdownWriter(name)
    if reply["scans"]:
        cause = f"{reply['scans']} of the PDF's {len(pages)} pages are pictures without text, and were not read"
        writer.problems.append(Problem(cause, Place(name)))
    size = usual_size(pages)
    body, notes = split_footnotes(without_furniture(pages), size)
    if body:
        _PdfConverter(writer, name, body, size, notes).write(body)
    return writer.finish()


class _PdfConverter:
    def __init__(self, writer: MarkdownWriter, name: str, body: list[Line], size: float, notes: list[Footnote]) -> None:
        self._out = writer
        self._name = name
        self._setting = Typesetting(body)
        self._size = size
        self._notes = {f"note-{number}": note for number, note in enumerate(notes, 1)}
        # By label and page, since each page may count from 1.
        self._note_keys = {(note.label, note.lines[0].page): key for key, note in self._notes.items()}
        self._last_keys = {note.label: key for key, note in self._notes.items()}

    def write(self, body: list[Line]) -> None:
        blocks = list(paragraphs(body, self._setting))
        set_in = _set_in(blocks, self._setting)
        for above, paragraph in pairwise([[], *blocks]):
            with self._container(paragraph, above, is_set_in=paragraph[0] in set_in):
                self._write_runs(paragraph)
            self._out.end_block()
        for key, note in self._notes.items():
            with self._out.line(f"[^{key}]: "):
                self._write_runs(note.lines)

    def _container(self, paragraph: list[Line], above: list[Line], *, is_set_in: bool) -> AbstractContextManager[None]:
        first = paragraph[0]
        if first.size > 1.12 * self._size and sum(len(line.text) for line in paragraph) < _LONGEST_HEADING:
            return self._out.line("## ")
        if label := BULLET.match(first.text) or ITEM_NUMBER.match(first.text):
            first.drop_start(label.end())
            return self._out.item(int(label[1]) if label.lastindex else None)
        if first.has_bullet:
            return self._out.item()
        if not is_set_in:
            return nullcontext()
        is_announced = bool(above) and above[-1].text.endswith(":") and not _URL_START.match(first.text)
        return self._out.blockquote() if is_announced else self._out.indented(first.text)

    def _write_runs(self, paragraph: list[Line]) -> None:
        for url, group in groupby(joined_runs(paragraph, self._setting), key=lambda each: each[0].url):
            runs = list(group)
            self._move_to(runs[0][1])
            words = "".join(run.text for run, _ in runs)
            if url and _URL_START.match(words) and " " not in words:
                self._out.url(url)
                continue
            with self._out.link(url) if url else nullcontext():
                for run, page in runs:
                    self._move_to(page)
                    self._write_run(run, page)

    def _move_to(self, page: int) -> None:
        self._out.origin = FilePosition(Place(self._name, page=page))

    def _write_run(self, run: Run, page: int) -> None:
        if not run.is_raised or run.url:
            self._out.text(run.text)
            return
        keys = [self._note_keys.get((label, page)) or self._last_keys.get(label) for label in labels_in(run)]
        if all(keys):
            self._out.syntax("".join(f"[^{key}]" for key in keys))
        else:
            self._out.syntax("<sup>")
            self._out.text(run.text)
            self._out.syntax("</sup>")


def _set_in(blocks: list[list[Line]], setting: Typesetting) -> set[Line]:
    """The first lines of the paragraphs that are indented as a quotation is, and unlike the report's others."""
    prose = [block for block in blocks if not _LABEL.match(block[0].text) and not block[0].has_bullet]
    indents = {block[0]: [round(setting.indent(line) * 2) / 2 for line in block] for block in prose}
    usual_first_lines = {each[0] for each in indents.values() if len(each) > 1 and each[1] < 1}
    found = {
        first
        for first, each in indents.items()
        if _MIN_INDENT < min(each) < _MAX_INDENT
        and max(each[1:], default=0) <= min(each) + 0.5  # not centred
        and (len(each) > 1 or each[0] not in usual_first_lines)
    }
    is_the_body = len(found) > max(4, len(prose) * 2 / 3)
    return set() if is_the_body else found
