"""Joins a PDF's lines into paragraphs, and mends the words and URLs that a line's end broke."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ..._text.hyphens import DOUBTFUL_HYPHEN
from ..._text.patterns import pattern
from .pdf_lines import Line, Run

BULLET = pattern(r"[•◦▪▫‣⁃●○■□◆∙·►▸➢➤✓✔☐\uf020-\uf0ff]\s*|[-–*∗o]\s+|\(?[a-z]\)\s+|[a-h]\.\s+")
ITEM_NUMBER = pattern(r"(\d{1,3})[.)](?:\s+|(?=[^\W\d]))")

_ENTRY_KEY = pattern(r"\[\w{1,12}\+?\d*\]\s*[^\s.,;\[]")
_SENTENCE_END = pattern(r"[.!?:。][\"”’)\]]*(?:\s?\[[\d, –-]+\]|\d{1,3})*\Z")
_CLOSES_SENTENCE = pattern(r"\(|\[[\d, –-]+\](?:[.,;\[]|\Z)")  # a citation that did not fit on the line above
_TITLE = pattern(r"[^\W\d_]+(?: [^\W\d_]+){0,3}")
_OPEN_URL = pattern(r"(?:https?:/{0,2}|www\.|doi:\s?10\.)\S*\Z")
# What follows cannot be a word of prose: "ports/2020", "id=4", ".html"
_PART_OF_URL = pattern(r"[^\s(\[]*?(?:\w[/_=&#?.]\w|%[\dA-F]{2}|\w/\Z|\w-\w+-\w)|[/?#&=_%~]|[-.]\w")
_WORD = pattern(r"[^\W\d_]++(?:-[^\W\d_]++)?")
_LAST_WORD = pattern(r"([^\W\d_]{1,40})-\Z")
_SINGLE_SPACING = 1.3  # in ems
_MAX_QUOTATION_LINES = 40


class Typesetting:
    """What is usual in this report, against which a line is judged."""

    def __init__(self, lines: list[Line]) -> None:
        wraps = [(above, line) for above, line in pairwise(lines) if not _SENTENCE_END.search(above.text[-60:])]
        # Only a line that starts in lower case surely goes on from the one above, if the script has cases.
        sure = [(above, line) for above, line in wraps if not line.text[:1].istitle() and line.text[:1].isalpha()]
        steps = Counter(round((above.baseline - line.baseline) / line.size, 1) for above, line in sure)
        self.line_step = next((step for step, _ in steps.most_common() if 0.9 < step < 3), _SINGLE_SPACING)
        # Not the outermost of all: a long URL or a wide table runs into the margin.
        self.left = sorted(line.left for line in lines)[len(lines) // 25]
        self.right = sorted(line.right for line in lines)[-1 - len(lines) // 8]
        self.words = {word.lower() for line in lines for word in _WORD.findall(line.text)}
        middle = (self.left + self.right) / 2
        second_column = [line.left for line in lines if line.left > middle]
        self._middle = middle if 4 * len(second_column) > len(lines) else self.right
        self._second_left = min(second_column, default=self.right)

    def indent(self, line: Line) -> float:
        """In ems, from the edge of its column."""
        return (line.left - (self._second_left if line.left > self._middle else self.left)) / line.size

    def is_full(self, line: Line, following: Line) -> bool:
        """Whether the following line's first word would not have fitted on it."""
        in_first_column = line.right < self._middle < self.right
        room = (self._middle if in_first_column else self.right) - line.right
        word = len(following.text.partition(" ")[0]) / max(len(following.text), 1) * (following.right - following.left)
        return room < word + (1.5 + min(self.indent(line), 4)) * line.size


def paragraphs(lines: list[Line], setting: Typesetting) -> Iterator[list[Line]]:
    paragraph: list[Line] = []
    open_lines = 0  # since a quotation mark that is not yet closed
    for line in lines:
        in_quotation = 0 < open_lines < _MAX_QUOTATION_LINES
        if paragraph and _starts_paragraph(paragraph, line, setting, in_quotation=in_quotation):
            yield paragraph
            paragraph, open_lines = [], 0
        paragraph.append(line)
        marks = sum(map(line.text.count, '"“”„«»'))
        open_lines = (0 if open_lines else 1) if marks % 2 else open_lines + bool(open_lines)
    if paragraph:
        yield paragraph


def _starts_paragraph(paragraph: list[Line], line: Line, setting: Typesetting, *, in_quotation: bool) -> bool:
    """In doubt it does not, since a break inside a quotation could hide it."""
    above = paragraph[-1]
    ends_sentence = bool(_SENTENCE_END.search(above.text[-60:]))
    step = (above.baseline - line.baseline) / line.size
    is_below = line.page == above.page and step > 0  # and not on the next page or in the next column
    has_gap = is_below and step > setting.line_step + 0.2
    is_full = setting.is_full(above, line)
    moves = setting.indent(line) - setting.indent(above)
    label = next((kind for kind in (BULLET, ITEM_NUMBER, _ENTRY_KEY) if kind.match(line.text)), None)

    if line.has_bullet:
        return True
    if label and (has_gap or label.match(paragraph[0].text) or _OPEN_URL.search(above.text)):
        return True
    reopens = has_gap and line.text.startswith(tuple('"“„«'))  # as each paragraph of a long quotation does
    if in_quotation and not ends_sentence and not reopens:
        return False
    if abs(line.size - above.size) > 0.12 * above.size:
        return True
    if has_gap:
        return ends_sentence or not line.text[:1].islower()
    if in_quotation or line.text[:1].islower() or _CLOSES_SENTENCE.match(line.text):
        return False
    if not is_full or (not is_below and _TITLE.fullmatch(line.text)):
        return True
    # A first line may be indented or hang out. After that, a change of indent starts a paragraph.
    if len(paragraph) == 1 and is_below and not label:
        return False
    return abs(moves) > 0.8 and (ends_sentence or (moves < 0 and len(paragraph) > 1))


def joined_runs(paragraph: list[Line], setting: Typesetting) -> Iterator[tuple[Run, int]]:
    """The paragraph's runs with what joins its lines, each with its page."""
    tail = ""  # the text so far, from its last space
    for line, following in zip(paragraph, [*paragraph[1:], None], strict=True):
        runs = list(line.runs)
        tail = (tail + line.text).rpartition(" ")[2][-2000:]
        if following:
            last, first = runs[-1], following.runs[0]
            joint, drops_hyphen = _joint(tail, line, following, setting)
            if drops_hyphen:
                runs[-1] = last._replace(text=last.text.removesuffix("-"))
            runs.append(Run(joint, False, last.url if last.url == first.url else None))
            tail = "" if joint == " " else tail
        yield from ((run, line.page) for run in runs)


def _joint(tail: str, line: Line, following: Line, setting: Typesetting) -> tuple[str, bool]:
    """What stands between two lines, and whether it takes the place of a hyphen that ends the first.

    That is a space, nothing, or a hyphen that may belong to the word.
    """
    word = following.text.partition(" ")[0]
    if _OPEN_URL.search(tail):
        link = line.runs[-1].url
        goes_on = link == following.runs[0].url if link else _url_goes_on(tail, word, following.text)
        return "" if goes_on and (link or setting.is_full(line, following)) else " ", False
    broken = _LAST_WORD.search(tail[-41:])
    if not broken or not word[:1].islower():
        is_unspaced = min(tail[-1:], word[:1]) >= "\u3000" and max(tail[-1:], word[:1]) < "\uac00"
        return "" if is_unspaced or (tail.endswith(("-", "–", "—", "/")) and len(tail) > 1) else " ", False
    if word in ("and", "or"):
        return " ", False  # "short- and long-term"
    rest = _WORD.match(word)
    halves = broken[1].lower(), rest[0].partition("-")[0].lower() if rest else ""
    # A word that has a hyphen elsewhere is broken only at its hyphens.
    if "-" in tail[:-1] or "-" in word or "-".join(halves) in setting.words:
        return "", False
    return "" if "".join(halves) in setting.words else DOUBTFUL_HYPHEN, True


def _url_goes_on(tail: str, word: str, line: str) -> bool:
    if _OPEN_URL.match(word) or (ITEM_NUMBER.match(line) and " " in line):
        return False
    if tail.endswith(("-", "_", "=", "&", "?", "%", "#", ":", "//")) or _PART_OF_URL.match(word):
        return not (tail.endswith((")", ",", ";", ").")) and word[:1].isupper())
    # The last piece of a URL stands alone on its line, or closes the brackets that the URL is in.
    closes = word.rstrip(".,;").endswith(")") and tail.count("(") > tail.count(")")
    return closes or (word == line and (word[:1].islower() or word[:1].isdecimal()))
