"""A PDF report's lines, apart from its page furniture and its footnotes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..._extract.pdf import PAGE_NUMBER, shape_of
from ..._text.patterns import pattern
from ..._text.writing import TO_BASELINE

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u200b": ""})
_OPENING_APOSTROPHE = pattern(r"(?<![^\s(])’(?=\w)")  # TeX and the standard fonts draw every ' as ’
_MARGIN_POINTS = 150
_UNPRINTABLE_POINTS = 30  # only a browser's header and footer lie so near the edge
_BROWSER_TYPE_POINTS = 10.5
_QUOTED_WORDS = pattern(r"[\"“„«](?:[^\s\"”]++ ){4}")
# Lines that cite differ in their digits alone as often as footers do: "12. Ibid. https://a.example/12"
_CITES = pattern(r"\W?\d{1,3}\b.*?(?:://|www\.|doi)|https?://\S+\Z|.*\[\d")
_NUMBERS = pattern(r"\d{1,3}(?:, ?\d{1,3})*")
_NOTE_LABEL = pattern(r"(\d{1,3}|[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}|[ivx]{1,5}|[*∗†‡§]{1,3})(?:\Z| |(?=[A-Z“\"]|http))")


class Run(NamedTuple):
    text: str
    is_raised: bool = False
    url: str | None = None


@dataclass(eq=False)
class Line:
    """Lengths are in points."""

    page: int
    runs: list[Run]
    left: float
    right: float
    baseline: float
    size: float
    from_edge: float  # the top or the bottom, whichever is nearer
    has_bullet: bool  # one that is drawn

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    def drop_start(self, length: int) -> None:
        """Takes off a bullet or a label."""
        for index, run in enumerate(self.runs):
            self.runs[index] = Run("") if len(run.text) <= length else run._replace(text=run.text[length:])
            length = max(0, length - len(run.text))


class Footnote(NamedTuple):
    label: str
    lines: list[Line]


def lines_of(page: list[dict[str, Any]], number: int) -> list[Line]:
    return [Line(number, list(map(_run, line.pop("runs"))), **line) for line in page]


def _run(fields: list[Any]) -> Run:
    # PDFium gives a letter beyond the first plane as two halves.
    text = fields[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Run(_OPENING_APOSTROPHE.sub("‘", text.translate(_LIGATURES)), *fields[1:])


def usual_size(pages: list[list[Line]]) -> float:
    """Of the body's type: the largest that a fair share of the letters have, since notes may outweigh it."""
    letters: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        letters[line.size] += len(line.text)
    most = max(letters.values())
    return max(size for size, count in letters.items() if 2 * count >= most)


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Running headers, footers and page numbers would stand in the middle of a quotation that spans two pages."""
    places = {
        line: (shape_of(line.text), round(line.baseline)) for page in pages for line in _set_apart_in_margins(page)
    }
    pages_with = Counter(place for _, place in {(line.page, place) for line, place in places.items()})
    furniture = set()
    for line, (shape, height) in places.items():
        is_repeated = pages_with[shape, height] > 1 and not _CITES.match(line.text)
        is_browsers = line.from_edge < _UNPRINTABLE_POINTS and line.size < _BROWSER_TYPE_POINTS
        if is_repeated or is_browsers or PAGE_NUMBER.fullmatch(shape):
            furniture.add(line)
    return [[line for line in page if line not in furniture] for page in pages]


def _set_apart_in_margins(page: list[Line]) -> Iterator[Line]:
    """The top and bottom lines, up to three of each, if a gap parts them from the body."""
    downwards = sorted(page, key=lambda line: -line.baseline)
    for inwards in (downwards, downwards[::-1]):
        for count, line in enumerate(inwards[:3], 1):
            if line.from_edge > _MARGIN_POINTS or line.runs[0].is_raised or _QUOTED_WORDS.search(line.text):
                break
            if count == len(inwards) or abs(line.baseline - inwards[count].baseline) > 1.6 * line.size:
                yield from inwards[:count]


def split_footnotes(pages: list[list[Line]], body_size: float) -> tuple[list[Line], list[Footnote]]:
    """A note starts with a label that stood raised before, and is in small type or has that label raised too."""
    body: list[Line] = []
    notes: list[Footnote] = []
    awaited: set[str] = set()
    for page in pages:
        note = None
        for line in page:
            first = line.runs[0]
            label = _NOTE_LABEL.match(first.text if first.is_raised else line.text)
            key = label[1].translate(TO_BASELINE) if label else None
            is_small = line.size < 0.95 * body_size
            if label and key in awaited and (first.is_raised or is_small):
                awaited.remove(key)
                line.drop_start(label.end())
                notes.append(note := Footnote(key, [line]))
            elif note and _goes_on(note.lines[-1], line):
                note.lines.append(line)
            else:
                note = None
                if line.size < 0.8 * body_size and _NUMBERS.fullmatch(line.text):
                    # A marker that has a line or a cell to itself has no letters to be raised above.
                    line.runs, line.size = [run._replace(is_raised=True) for run in line.runs], body_size
                body.append(line)
                awaited.update(label for run in line.runs if run.is_raised for label in labels_in(run))
    return body, notes


def labels_in(run: Run) -> list[str]:
    return [label.strip() for label in run.text.split(",")]


def _goes_on(above: Line, line: Line) -> bool:
    is_just_below = 0 < above.baseline - line.baseline < 1.7 * line.size
    return is_just_below and line.size < 1.1 * above.size and not line.runs[0].is_raised
