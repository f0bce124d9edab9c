"""Cuts a report into the pieces that could be reference entries, each with its key and its section's title."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ..._model.citation import Extent
from ..._model.draft import Block, ReferenceEntry
from ..._text.patterns import pattern
from ..._text.writing import TO_BASELINE
from .links import Link

_QUALIFIER = (
    "key|main|selected|cited|full|complete|evidence|additional|primary|secondary|web|online|list of|all|further"
)
_TITLES = (
    r"references?|sources?|citations?|bibliography|footnotes|endnotes|works cited|literature cited|further reading"
    r"|notes|anmerkungen|注释"
    r"|quellen\w*|literatur\w*|einzelnachweise|références|bibliographie|referencias|fuentes|bibliograf[ií]a"
    r"|referências|fontes|fonti|riferimenti|bronnen|источники|(?:список )?литератур[аы]|참고 ?(?:문헌|자료)|출처"
    r"|\w{0,4}(?:[参參]考|引用)(?:文[献獻]|[资資]料|[来來]源|链接)?|(?:[资資]料|信息)?[来來]源|出典"
)
_TITLE = pattern(
    rf"""[\W\d_]{{0,16}}(?:[一二三四五六七八九十]+、|[IVX]+\.[ ])?       # `## 7. `
         (?-x:(?:{_QUALIFIER}|notes and) ){{0,2}}             # `Key `
         (?P<name>(?-x:{_TITLES}))                                       # `sources`
         (?-x: (?:list|used|cited|consulted|(?:and|&) (?:notes|links|resources|{_TITLES})))?  # ` and notes`
         [\W_]*+(?:(?<=\()[^()]*\)\W*)?                                  # ` (selected):`""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_TITLE = 100
_LINE = pattern(r"\S[^\n]*")
# How an entry starts. The group that matches names the entry's form.
_KEY = pattern(
    r"""(?:[-+*•][ \t]++|\#{1,6}[ \t]++(?=\[\d+\][ ]))?(?:<a\s[^<>]*+></a>[ ]?)?[*_]{0,2}(?:  # a bullet, an anchor
        \[\^(?P<note>[^\]\s]{1,80})\]:                                                 # [^1]:
      | \[(?P<definition>[^\[\]\n]{1,80})\]:(?=[ \t]*+<?https?://)                     # [1]: https://
      | \[(?P<titled>\d{1,4})\\?[.:)][ ][^\n]{0,500}?\]\(                              # [1. Tides](
      | \[\\?[\[(]?(?P<linked>\d{1,4})\\?[\])]?\]\(                                    # [[1]](
      | (?:\\?\[\^?|【|<sup>)(?P<bracket>[^\[\]【】<\n\\]{1,80})(?:\\?\]|】|</sup>)(?![(\[])  # [1]
      | \[\\?\[(?P<labelled>\d{1,4})\\?\][ ][^\n]{0,500}?\]\(                          # [[1] Tides](
      | (?:\\?\(|\|[ ]*+\[?|(?:Source|Ref|Reference)[ ])?                              # 1.  (1)  | 1 |  Source 1:
        (?P<number>\d{1,4})(?:\\?[.):](?!\d)|、|\]?[ ]*+\||(?=[ \t]++(?:[-–—][ ])?<?https?://))
      | (?P<raised>[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}) | \^(?P<caret>\d{1,3})\^?                      # ¹  ^1^
    )""",
    re.VERBOSE,
)
# How an entry without a key starts.
_AUTHOR_FIRST = pattern(
    r"""[-+*\s]*+(?:
        \w[\w'’-]++[^()\n]{0,200}\((?:19|20)\d\d[a-z]?[,)]                  # Lee, A. (2020)
      | (?:[A-Z][\w'’-]++,[ ][A-Z][\w'’-]*+(?:[ ][A-Z]\w*+)?[.,])  # Lee, Ann.
    )""",
    re.VERBOSE,
)
_ADDRESS_LABEL = pattern(r"[-+*\s]*+(?:(?:url|link|doi|available at|retrieved from)\W{1,4})?", re.IGNORECASE)
_IN_A_LINK = ("titled", "labelled", "linked")
_CITED_QUOTATION = pattern(r"[\"”][ .,]{0,2}\[\^?\d")


@dataclass(slots=True, eq=False)
class ListPiece:
    """Lines that may be one entry of a reference list."""

    start: int
    end: int
    block: Block
    title: str = ""  # of the section that it stands in, if that is a reference list
    form: str = ""  # the group of `_KEY` that it starts with
    keys: list[str] = field(default_factory=list)
    rest: int = 0  # where the text after its key starts
    links: list[Link] = field(default_factory=list)
    is_second: bool = False  # in a list that follows another, with no marker between them

    @property
    def body(self) -> Extent:
        """Without its key, unless that is part of a link."""
        return self.start if self.form in _IN_A_LINK else self.rest, self.end

    def as_entry(self) -> ReferenceEntry:
        urls = tuple(link.url for link in self.links)
        return ReferenceEntry(self.start, self.end, self.body, tuple(self.keys), urls)


class PieceScanner:
    """Cuts blocks into pieces that could be entries: a piece starts with its block, or at a line with a key."""

    def __init__(self, text: str, links: list[Link], styled: Mapping[int, tuple[int, str]]) -> None:
        self._text = text
        self._styled = styled
        self._links = links
        self._starts = [link.start for link in links]
        self._title = ""
        self._level = 0  # of the section's heading; 0 where a plain line names it

    def candidates(self, blocks: Iterable[Block]) -> Iterator[ListPiece]:
        entry = None
        for block in blocks:
            if block.heading and (not self._level or block.heading <= self._level):
                self._title = ""
            for line in () if block.blockquote else _LINE.finditer(self._text, block.start, block.end):
                following = self._read(line, block, entry)
                if entry and following is not entry:
                    yield entry
                entry = following
        if entry:
            yield entry

    def _read(self, line: re.Match[str], block: Block, above: ListPiece | None) -> ListPiece | None:
        """The piece that this line belongs to."""
        start, end = line.span()
        if end - start < _LONGEST_TITLE and not block.row and (title := _TITLE.fullmatch(line[0].rstrip())):
            if not (self._title and self._level):
                self._level = block.heading
            self._title = title["name"].lower()
            return None
        links = self._links[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        if styled := self._styled.get(start + 2 * line[0].startswith(("- ", "* "))):
            return ListPiece(start, end, block, self._title, "bracket", [styled[1]], styled[0], links)
        if key := _KEY.match(self._text, start, end):
            form = str(key.lastgroup)
            return ListPiece(start, end, block, self._title, form, [key[form].translate(TO_BASELINE)], key.end(), links)
        if above and self._continues(above, block, start, end, links):
            above.end = end
            above.links += links
            return above
        # Under a plain "Sources:", a paragraph of prose ends the list.
        if not self._level and block.item is None and not block.row and not self._is_address(start, links):
            follows_plain_line = above is None or (above.block.item is None and not above.form)
            if not (links and follows_plain_line) and not _AUTHOR_FIRST.match(line[0]):
                self._title = ""
        return ListPiece(start, end, block, self._title, rest=start, links=links)

    def _continues(self, above: ListPiece, block: Block, start: int, end: int, links: list[Link]) -> bool:
        """Whether a line with no key of its own goes on with the piece above it."""
        if block is above.block:
            if _CITED_QUOTATION.search(self._text, start, end):
                return False
            is_whole = not above.form and self._text[above.end - 3 : above.end].rstrip().endswith(".")
            if is_whole and _AUTHOR_FIRST.match(self._text, start, end):
                return False
            if not above.links:
                return True
            is_next_address = links and not above.form  # in a list without keys, each link starts an entry
            return bool(above.title) and not is_next_address
        # In another block, only the address that an entry still lacks.
        if above.links:
            return False
        if not above.form:
            is_work = above.title and _AUTHOR_FIRST.match(self._text, above.start, above.end)
            return bool(is_work) and block.item is None and self._is_address(start, links)
        is_nested = block.item == above.block.item or block.depth > above.block.depth
        if above.title and above.block.item is not None and is_nested:
            return True
        return self._is_address(start, links)

    def _is_address(self, start: int, links: list[Link]) -> bool:
        """Whether a line starts with a link, or with a label such as `URL:` and a link."""
        return bool(links and _ADDRESS_LABEL.fullmatch(self._text, start, links[0].start))
