r"""A LaTeX report's files, with the text that TeX reads by other rules set aside before they are parsed.

Verbatim text, URLs and definitions hold braces, `%` and `\begin` that are no syntax there. They are overwritten
with filler of their own length, so that an offset means the same in the file and in what the parser sees.
"""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ..._model.inputs import Problem
from ..._text.edits import Edit, edited
from ..._text.patterns import pattern
from .companions import INCLUDED_SUFFIXES, Companions

MAX_FILES = 1_000

_SPECIAL = pattern(
    r"""
      %[^\n]*+                                                        # % a comment, which the parser drops
    | \\(?:url|href|nolinkurl|doi|path)\s*+\{(?P<url>[^{}\n]*+)\}     # \url{https://a.example/5%25}
    | (?P<inline>\\(?:verb\*?|lstinline(?![\[{]))(?P<mark>[^\w\s])[^\n]{0,500}?(?P=mark))   # \verb|$|
    | \\begin\{(?P<verbatim>(?:[vV]erbatim|lstlisting|minted|comment|filecontents|tikzpicture)\*?)\}
    | (?P<skipped>\\iffalse\b)
    | \\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*+\{?\s*+\\(?P<command>[a-zA-Z@]++)\s*+\}?
        \s*+(?:\[(?P<count>\d)\]\s*+)?(?:\[(?P<default>[^\]\n]{0,200}+)\]\s*+)?(?=\{)   # \newcommand{\q}[1]{
    | \\[gex]?def\s*+\\(?P<defined>[a-zA-Z@]++)(?P<parameters>[^{\n]{0,40}+)(?=\{)      # \def\q#1{
    | \\(?:New|Renew|Declare|Provide)DocumentCommand\s*+\{?\\(?P<modern>[a-zA-Z]++)\}?\s*+\{(?P<letters>[m+\s]*+)\}\s*+
    | \\(?:re)?newenvironment\*?\s*+\{(?P<environment>[\w*]++)\}\s*+(?:\[[^\]\n]{0,200}+\]\s*+){0,2}(?=\{)
    | \\.                                                             # \%
    """,
    re.VERBOSE | re.DOTALL,
)
_BRACE = pattern(r"\\.|%[^\n]*+|[{}]", re.DOTALL)
_CONDITIONAL = pattern(r"\\(?:if(?!f\b|thenelse)[a-zA-Z]*+|fi\b|else\b)|\\.|%[^\n]*+")
_SPACES = pattern(r"\s*+")
_WRITTEN_FILE = pattern(r"\s*+(?:\[[^\]]{0,80}\])?\s*+\{([^{}]++)\}")
INCLUSION = pattern(
    r"""\\(?:input|include|subfile|InputIfFileExists)\s*+\{\s*+"?(?P<braced>[^{}"]++)"?\}"""
    r"|\\input\s++(?P<bare>[\w./-]++)"
    r"|\\(?:sub)?(?:import|inputfrom|includefrom)\*?\{(?P<folder>[^{}]*+)\}\{(?P<file>[^{}]++)\}"
)
_INCLUSION_OR_COMMENT = pattern(rf"{INCLUSION.pattern}|\\.|%[^\n]*+")


class TexText(NamedTuple):
    name: str
    text: str
    masked: str


class TexDefinition(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  # of the first, which is then optional


@dataclass(slots=True)
class TexSources:
    companions: Companions
    commands: dict[str, TexDefinition] = field(default_factory=dict)
    environments: dict[str, str] = field(default_factory=dict)  # what each starts with
    written_files: dict[str, str] = field(default_factory=dict)  # by `filecontents`
    included: dict[str, TexText | Problem] = field(default_factory=dict)

    def load(self, name: str, text: str) -> TexText:
        """Also loads the files that it includes, since their definitions decide how it is parsed."""
        file = TexText(name, text, self.masked(text))
        for match in _INCLUSION_OR_COMMENT.finditer(file.masked):
            if match.lastgroup:
                self.include(included_name(match))
        return file

    def include(self, name: str) -> TexText | Problem:
        if name not in self.included:
            # Stands while the file is loaded, for one that includes itself.
            self.included[name] = Problem(f"{name} was not read: the report has more than {MAX_FILES:,} files")
            if len(self.included) <= MAX_FILES:
                file = self.companions.read(name, INCLUDED_SUFFIXES)
                self.included[name] = file if isinstance(file, Problem) else self.load(*file)
        return self.included[name]

    def masked(self, text: str) -> str:
        fillers: list[Edit] = []
        position = 0
        never_closed: set[str] = set()
        while match := _SPECIAL.search(text, position):
            position = match.end()
            if match["url"] is not None:
                fillers.append(Edit(*match.span("url"), "x" * len(match["url"])))
            elif match.lastgroup and (kind := match["verbatim"] or match["skipped"] or "{") not in never_closed:
                end = self._end_of(match)
                if end is None:
                    never_closed.add(kind)  # looking again would take quadratic time
                    continue
                # An empty group leaves no blank line, which would end the paragraph.
                fillers.append(Edit(match.start(), end, "{" + "\0" * (end - match.start() - 2) + "}"))
                position = end
        return edited(text, fillers)

    def _end_of(self, match: re.Match[str]) -> int | None:
        """Of the verbatim text or the definition that starts with the match. Notes what it defines."""
        text, start = match.string, match.end()
        if match["inline"]:
            return start
        if match["skipped"]:
            return _end_of_branch(text, start)
        if match["verbatim"]:
            closing = f"\\end{{{match['verbatim']}}}"
            end = text.find(closing, start)
            if end >= 0 and match["verbatim"].startswith("filecontents") and (name := _WRITTEN_FILE.match(text, start)):
                self.written_files[name[1]] = text[name.end() : end]
            return end + len(closing) if end >= 0 else None
        closed = _end_of_group(text, start)
        if closed is None:
            return None
        body = text[start + 1 : closed - 1]
        if match["environment"]:
            self.environments[match["environment"]] = body
            spaces = _SPACES.match(text, closed)
            return _end_of_group(text, spaces.end() if spaces else closed)
        count = int(match["count"] or 0) + (match["parameters"] or "").count("#") + (match["letters"] or "").count("m")
        command = match["command"] or match["defined"] or match["modern"]
        self.commands[command] = TexDefinition(body, count, match["default"])
        return closed


def included_name(inclusion: re.Match[str]) -> str:
    name = (inclusion["braced"] or inclusion["bare"] or f"{inclusion['folder'] or '.'}/{inclusion['file']}").strip()
    has_suffix = PurePosixPath(name).suffix[1:].isalpha()
    return name if has_suffix else f"{name}.tex"


def _end_of_group(text: str, start: int) -> int | None:
    if not text.startswith("{", start):
        return None
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return None


def _end_of_branch(text: str, start: int) -> int | None:
    r"""The end of the `\else` or `\fi` that belongs to the condition before `start`."""
    depth = 1
    for word in _CONDITIONAL.finditer(text, start):
        depth += word[0].startswith("\\if") - (word[0] == "\\fi")
        if depth == 0 or (depth == 1 and word[0] == "\\else"):
            return word.end()
    return None
