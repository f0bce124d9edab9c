"""Where the sentences of a text are."""

from collections.abc import Iterator
from itertools import pairwise

from .patterns import pattern

_BLANK_LINE = pattern(r"(\n[^\S\n]*+\n)")  # captured, so that the parts of a split add up to the text
# The library's time grows with the square of a paragraph's length in some scripts, so it gets pieces of this length.
_PIECE = 4_000
# A stop that English rules take for a sentence's end, and that is none.
_FALSE_END = pattern(
    r"""(?x)\b(?:
        (?:approx|ca|excl|incl|est|avg|Rs|bzw|ggf|inkl|rd|vgl|Nr|Abs|env|aprox|núm|pág|Sra?|Dra)\.\s+  # approx. 5
        | (?:Mio|Mrd|Tsd)\.\s+(?=[a-z€$]|Euro|EUR|US|Dollar|Franken|Tonnen|Menschen|Einwohner)  # 3 Mio. Euro
        | \d\d?\.\s+(?=(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jahrhunderts?|Quartal)\b)  # 3. Mai
        | \d\d?\.\s+(?=(?:April|August|September|November)\ \d{4})  # 3. April 1990
    )"""
)
# Without such a character, a text has neither a stop nor a list's marker, and the library need not be asked.
_MAY_PART_SENTENCES = pattern(r"""[^\w\s,;:'"’/&%$-]""")
_OTHER_SPACE = pattern(r"[^\S ]")
_OPENING_MARK = pattern(r"""(?<=\s)["'“‘(]\Z""")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, in order, without the space around it.

    A blank line ends a sentence; a single line break is a space. A full stop inside quotation marks or brackets
    ends none, and a bracketed number right after the stop stays with its sentence.

    >>> text = "Dr. Ito paid $1.5 million.[2] It was\\nenough."
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['Dr. Ito paid $1.5 million.[2]', 'It was\\nenough.']
    """
    spans: list[tuple[int, int]] = []
    offset = 0
    for paragraph in _BLANK_LINE.split(text):
        for start, end in pairwise((0, *_ends(paragraph), len(paragraph))):
            sentence = paragraph[start:end].lstrip()
            if sentence:
                first = offset + end - len(sentence)
                spans.append((first, first + len(sentence.rstrip())))
        offset += len(paragraph)
    return spans


def _ends(paragraph: str) -> Iterator[int]:
    """The offset at which each sentence gives way to the next."""
    if not _MAY_PART_SENTENCES.search(paragraph, 0, len(paragraph) - 1):
        return
    from sentencex import get_sentence_boundaries

    # The library cannot take half a surrogate pair, and panics on a wide space between a capital and a stop.
    # Each replacement keeps the offsets.
    flat = paragraph if paragraph.isprintable() else _OTHER_SPACE.sub(" ", paragraph).encode(errors="replace").decode()
    false_ends = {match.end() for match in _FALSE_END.finditer(flat)} if ". " in flat else set()
    position = 0
    while position < len(flat):
        piece = flat[position : position + _PIECE]
        # A piece's last sentence may go on, so the next piece starts with it.
        ends = [position + found["end_index"] for found in get_sentence_boundaries("en", piece)[:-1]]
        for end in ends:
            if end not in false_ends:
                yield end - bool(_OPENING_MARK.match(flat, end - 1, end))
        if position + _PIECE >= len(flat):
            break
        position = ends[-1] if ends else position + _PIECE
