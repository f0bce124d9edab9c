"""From an input of any format to its answers."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from .._model.citation import Answer, SourceIndex
from .._model.inputs import Input, Place, Problem
from .._records import TextFile, format_of, is_fenced, open_text, peekable, records_in, split_fences, text_above_table
from .fields import looks_cited
from .files.companions import Companions
from .files.formats import REPORT_SUFFIXES, convert, convert_text, needs_converting
from .grouper import Grouper, Items
from .structured import has_a_quote
from .style import Style

if TYPE_CHECKING:
    from .._model.origins import Origins
    from .files.writer import Conversion

ANSWER_SUFFIXES = (".md", ".markdown", ".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".sse", *REPORT_SUFFIXES)


def read_answers(
    source: Input,
    sources: SourceIndex,
    *,
    trust_embedded: bool,
    references: bool = False,
    marker_pattern: str = "",
    screen: Callable[[str], None] | None = None,
) -> Items:
    """Its answers, and a `Problem` for each broken record: at least one item.

    An input that cannot be read at all raises `InputError`. With `references`, bibliographies and the records'
    fields about works are read too. `screen` sees a converted report's text before it is parsed, and may raise.
    """
    style = Style(marker_pattern) if marker_pattern else None
    items = _InputReader(source, Grouper(sources, trust_embedded, references, style), screen).read()
    yield next(items, Answer((), place=Place(source.name)))
    yield from items


class _InputReader:
    def __init__(self, source: Input, grouper: Grouper, screen: Callable[[str], None] | None) -> None:
        self._screen = screen
        self._source = source
        self._grouper = grouper

    def read(self) -> Items:
        source, is_header = self._source, self._grouper.is_header
        with source.open() as opened:
            stream = peekable(opened)
            if needs_converting(source.name, stream.peek()) and (conversion := convert(source, stream.read())):
                yield from self._converted_report(conversion)
                return
            file = TextFile(source.name, stream)
            if self._grouper.reads_references and (bibliography := _bibliography_in(file)):
                yield from bibliography
            elif format_of(file, is_header) is None:
                text = file.read()
                conversion = convert_text(file.name, text, Companions(source))
                yield from self._converted_report(conversion) if conversion else self._report(text)
            elif is_fenced(file, is_header):
                yield from self._fenced_records(file.read())
            else:
                yield from self._records(file)

    def _records(self, file: TextFile) -> Items:
        above = text_above_table(file, self._grouper.is_header)
        if looks_cited(above):
            yield from (item for item in self._report(above) if has_a_quote(item))
        records = records_in(
            file,
            containers=self._grouper.containers,
            is_header=self._grouper.is_header,
            keep_whole=self._grouper.holds_no_records,
            needs="a url or source_id column",
        )
        yield from self._grouper.answers(records)

    def _fenced_records(self, text: str) -> Items:
        """Records alone, unless what stands around them has something to check too."""
        outside, fences = split_fences(text)
        has_several_tables = len(fences) > 1 and not all(fence.text.lstrip().startswith(("{", "[")) for fence in fences)
        if has_several_tables or looks_cited(outside):
            yield from self._report(text, are_all_records=True)
        else:
            with open_text(Input(self._source.name, text.encode())) as file:
                yield from self._records(file)

    def _converted_report(self, conversion: "Conversion") -> Items:
        if self._screen:
            self._screen(conversion.origins.markdown)
        yield from self._report(conversion.origins.markdown, conversion.origins)
        yield from conversion.problems

    def _report(self, text: str, origins: "Origins | None" = None, *, are_all_records: bool = False) -> Items:
        # Late, as are responses: records need none of their patterns.
        from .fenced import fenced_records
        from .report.cited import Grammar
        from .report.reader import read_report

        name, sources = self._source.name, self._grouper.sources
        place, answer_id = Place(name), _own_id(name, sources)
        grammar = Grammar(indented_code=not name.lower().endswith(".txt"), style=self._grouper.style)
        read = partial(read_report, text, place, sources, answer_id, grammar=grammar, origins=origins)
        fenced = fenced_records(text, place, are_all_records=are_all_records)
        yield from self._grouper.responses.of_report(read, fenced, answer_id) if fenced else [read()]


def _bibliography_in(file: TextFile) -> list[Answer | Problem]:
    """Empty unless the file is BibTeX or RIS. It is one answer, which has references and cites nothing."""
    from .._records.bibliography import bibliography_format, read_bibliography  # late, since most runs do without it

    form = bibliography_format(file.name, "" if file.suffix in (".md", ".markdown") else "".join(file.head))
    if form is None:
        return []
    entries = list(read_bibliography(file.read(), form, file.name))
    references = tuple(each for each in entries if not isinstance(each, Problem))
    problems = [each for each in entries if isinstance(each, Problem)]
    return [Answer((), place=Place(file.name), references=references), *problems]


def _own_id(name: str, sources: SourceIndex) -> str | None:
    """A report is the answer whose id is its path, its name or its stem, if some source belongs to that answer."""
    path = PurePosixPath(name)
    return next((own for own in (name, path.name, path.stem) if sources and sources.has_answer(own)), None)
