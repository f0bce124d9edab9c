"""Reports in LaTeX: their citations, links, notes, quotations, headings, lists and tables."""

import re
from contextlib import nullcontext
from pathlib import PurePosixPath

from ..._records.bibliography import read_bibliography
from ..._text.patterns import pattern
from . import latex_commands as commands
from .bibliography import Bibliography
from .companions import Companions
from .latex_printer import Node, TexPrinter, TexScope, arguments_of, name_of
from .latex_sources import TexSources, TexText
from .writer import Conversion, MarkdownWriter

_CITE_COMMAND = pattern(r"(?!citestyle|setcite|Declare)\w*[cC]ite\w*")
_CITE_ARGUMENTS = pattern(r"\\\w++\*?(?:\s?(?:\([^()]{0,200}+\)|\[[^\[\]]{0,500}+\]))*+\s*+\{([^{}]*+)\}")
_FURTHER_KEYS = pattern(r"(?:\[[^\[\]]{0,500}+\])*+\{([^{}]*+)\}")
_NARRATIVE = pattern(r"(?i)citet|citealt|textcites?|citeauthor|citeA|newcite")
_BIBLIOGRAPHY = pattern(r"\\(?:bibliography|addbibresource(?:\[[^\]]{0,200}\])?)\s*+\{([^{}]*+)\}|\\.|%[^\n]*+")
_URL_ESCAPE = pattern(r"\\([_%&#~$])")
_HOLDS_A_LINK = pattern(r"\\(?:url|href|doi)\b|://")
_QUOTING = pattern(r"quot|verse|epigraph")
_DISPLAYED = pattern(r"(?:equation|align|gather|multline|eqnarray|displaymath|flalign|alignat)\*?")
_TABLES = pattern(r"tabular.?|longtable|tblr")
_LISTS = ("itemize", "enumerate", "description", "compactitem", "compactenum")
_NOTES = ("footnote", "endnote", "sidenote", "thanks", "marginpar", "footnotetext")


def convert_latex(text: str, name: str, companions: Companions) -> Conversion:
    writer = MarkdownWriter(name)
    sources = TexSources(companions)
    main = sources.load(name, text)
    _TexConverter(writer, sources, main).write_report()
    return writer.finish()


class _TexConverter(TexPrinter):
    def __init__(self, writer: MarkdownWriter, sources: TexSources, main: TexText) -> None:
        super().__init__(writer, sources, main)
        self._bibliography = Bibliography(writer, sources.companions)
        self._notes: list[tuple[str, TexScope, Node]] = []  # each with its label
        self._footnote_marks: list[str] = []
        self._is_in_note = False

    def write_report(self) -> None:
        self._load_bibliographies()
        self._write_file(self._main)
        self._is_in_note = True
        for label, scope, note in self._notes:
            with self._reading(scope), self._out.line(label):
                self._node(note)
        self._bibliography.write()

    def _load_bibliographies(self) -> None:
        files = [self._main, *(each for each in self._sources.included.values() if isinstance(each, TexText))]
        stem = PurePosixPath(self._main.name).stem
        for match in (match for file in files for match in _BIBLIOGRAPHY.finditer(file.masked) if match[1]):
            for written in filter(None, map(str.strip, match[1].split(","))):
                name = written if written.endswith((".bib", ".ris")) else f"{written}.bib"
                if name in self._sources.written_files:
                    bibtex = self._sources.written_files[name]
                    self._bibliography.add(read_bibliography(bibtex, "bibtex", self._main.name))
                else:
                    self._bibliography.load(name.replace("\\jobname", stem))
        self._bibliography.load_given()

    def _structure(self, node: Node, name: str, arguments: list[Node]) -> bool:
        if _CITE_COMMAND.fullmatch(name) and (cited := _CITE_ARGUMENTS.match(self._scope.file.masked, node.pos)):
            self._cite_command(name, cited)
        elif name == "footnotemark":
            self._footnote_marks.append(self._new_note_marker())
            self._out.syntax(self._footnote_marks[-1])
        elif name == "bibliography":
            self._compiled_bibliography()
        else:
            return bool(arguments) and arguments[-1] is not None and self._with_role(name, arguments)
        return True

    def _with_role(self, name: str, arguments: list[Node]) -> bool:
        """Writes a command that gives its last argument a role. False if it is none of those."""
        out, last = self._out, arguments[-1]
        if name in ("url", "nolinkurl", "doi"):
            out.url("doi:" * (name == "doi" and "://" not in self._written(last)) + self._url(last))
        elif name == "href":
            with out.link(self._url(arguments[0])):
                self._node(last)
        elif name in _NOTES:
            self._note(name, last)
        elif name in commands.QUOTATIONS:
            self._quotation(name, arguments)
        elif name == "epigraph":
            with out.blockquote():
                self._node(arguments[0])
                out.end_line()
                out.text("— ")
                self._node(last)
        elif name in commands.HEADING_LEVELS or name in commands.PARAGRAPHS:
            with out.line("#" * commands.HEADING_LEVELS[name] + " " if name in commands.HEADING_LEVELS else ""):
                self._node(last)
        elif name in commands.CROSS_REFERENCES:
            out.code(self._written(last))
        elif name == "textsuperscript":
            out.syntax("<sup>")
            self._node(last)
            out.syntax("</sup>")
        elif name == "frac":
            self._node(arguments[0])
            out.text("/")
            self._node(last)
        elif name in commands.LAST_ARGUMENT or name in commands.FIRST_ARGUMENT:
            self._node(arguments[0] if name in commands.FIRST_ARGUMENT else last)
        else:
            return False
        return True

    def _url(self, argument: Node) -> str:
        written = self._written(argument).strip()
        if written[1:] in self._defined and written.startswith("\\"):
            written = self._defined[written[1:]].body
        return _URL_ESCAPE.sub(r"\1", written)

    def _compiled_bibliography(self) -> None:
        """arXiv's sources have no `.bib`, but the `.bbl` that BibTeX made of it."""
        if self._bibliography.is_empty:
            name = f"{PurePosixPath(self._main.name).stem}.bbl"
            if isinstance(self._sources.include(name), TexText):
                self._include(name)

    def _cite_command(self, name: str, cited: re.Match[str]) -> None:
        keys, self._read_to = cited[1], cited.end()
        while name.endswith("cites") and (further := _FURTHER_KEYS.match(cited.string, self._read_to)):
            keys, self._read_to = f"{keys},{further[1]}", further.end()
        if name == "nocite":
            for key in _keys(keys):
                self._bibliography.cite(key)
        else:
            self._cite(keys, is_narrative=bool(_NARRATIVE.fullmatch(name)))

    def _cite(self, written: str, *, is_narrative: bool = False) -> None:
        keys = _keys(written)
        if self._is_in_note and keys and all(key in self._bibliography for key in keys):
            for key in keys:  # a marker in a note would lead nowhere, so the work is named in full
                self._bibliography.write_entry(key)
            return
        markers = "".join(map(self._bibliography.cite, keys))
        if is_narrative and keys:
            self._out.text(self._bibliography.author_of(keys[0]) + " ")
        # At the start of a line a marker would be taken for a reference entry.
        self._out.syntax(f"({markers})" if self._out.is_at_line_start else markers)

    def _note(self, command: str, note: Node) -> None:
        written = self._written(note)
        keys = [cited[1] for cited in _CITE_ARGUMENTS.finditer(written) if _CITE_COMMAND.match(cited[0], 1)]
        if command == "footnotetext" and self._footnote_marks:
            self._notes.append((f"{self._footnote_marks.pop(0)}: ", self._scope, note))
            return
        marker = self._new_note_marker()
        self._notes.append((f"{marker}: ", self._scope, note))
        if keys:
            self._cite(",".join(keys))
        if not keys or _HOLDS_A_LINK.search(written):
            self._out.syntax(marker)

    def _new_note_marker(self) -> str:
        return f"[^note-{len(self._notes) + len(self._footnote_marks) + 1}]"

    def _quotation(self, name: str, arguments: list[Node]) -> None:
        is_block = "block" in name
        with self._out.blockquote() if is_block else nullcontext():
            self._out.text("" if is_block else "“")
            self._node(arguments[-1])
            self._out.text(" " if is_block else "”")
            if "cquote" in name:
                self._cite(self._written(arguments[-3]))
            elif arguments[-3] is not None:
                self._source_in_brackets(arguments[-3])

    def _source_in_brackets(self, source: Node) -> None:
        self._read_to = 0  # it stands before the words that were just written
        self._out.text(" (")
        self._node(source)
        self._out.text(")")

    def _environment(self, node: Node, name: str) -> None:
        arguments, out = arguments_of(node), self._out
        for argument in arguments:
            self._report_runaway(argument)
        out.end_block()
        if _DISPLAYED.fullmatch(name):
            self._math(node)
        elif _QUOTING.search(name) or "\\begin{quot" in self._sources.environments.get(name, ""):
            with out.blockquote():
                self._nodes(node.nodelist)
                if name == "displaycquote" and arguments:
                    self._cite(self._written(arguments[-1]))
                elif name == "displayquote" and any(arguments):
                    self._source_in_brackets(arguments[0])
        elif name in _LISTS:
            for number, (item, nodes) in enumerate(_split(node.nodelist, "item")):
                with out.item(number if name == "enumerate" else None) if item else nullcontext():
                    self._nodes(arguments_of(item) if item else ())
                    out.text(" ")
                    self._nodes(nodes)
        elif name == "thebibliography":
            for item, nodes in _split(node.nodelist, "bibitem"):
                key = self._written(arguments_of(item)[-1]).strip() if item and arguments_of(item) else None
                with out.line(self._bibliography.label_of_own_entry(key) if key else ""):
                    self._nodes(nodes)
        elif _TABLES.fullmatch(name):
            self._table(node.nodelist)
        else:
            self._nodes(node.nodelist)
        out.end_block()

    def _table(self, nodes: list[Node]) -> None:
        for index, (_, row) in enumerate(_split(nodes, "\\")):
            with self._out.row(is_first=index == 0):
                for _, cell in _split(row, "&"):
                    self._nodes(cell)
                    self._out.end_cell()


def _keys(written: str) -> list[str]:
    without_comments = re.sub("%.*", "", written)
    return [key.strip() for key in without_comments.split(",") if key.strip()]


def _split(nodes: list[Node], separator: str) -> list[tuple[Node, list[Node]]]:
    """Each separator with the nodes after it. First come those before any, with None."""
    groups: list[tuple[Node, list[Node]]] = [(None, [])]
    for node in nodes:
        if name_of(node) == separator:
            groups.append((node, []))
        else:
            groups[-1][1].append(node)
    return groups
