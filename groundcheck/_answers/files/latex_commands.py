"""What LaTeX's commands take and print, where the parser does not know. `{` is an argument and `[` an optional one."""

import logging
from functools import lru_cache
from typing import Any

from ..._text.tex import tex_as_text
from .latex_sources import TexDefinition


def _each(names: str, arguments: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), arguments)


# They print nothing of their arguments.
SILENT = {
    **_each("label index pagestyle thispagestyle bibliographystyle pagenumbering hypersetup graphicspath", "{"),
    **_each("cline addvspace phantom hphantom vphantom urlstyle selectlanguage lstset captionsetup natexlab", "{"),
    **_each("vspace hspace", "*{"),
    **_each("includegraphics", "*[{"),
    **_each("color rowcolor cellcolor usepackage documentclass lstinputlisting todo addbibresource", "[{"),
    **_each("setlength addtolength setcounter addtocounter fontsize", "{{"),
    **_each("rule", "[{{"),
    **_each("addcontentsline", "{{{"),
    **_each("sout st deleted", "{"),  # struck out
    **_each("maketitle today tableofcontents hline toprule midrule bottomrule centering noindent relax protect", ""),
    **_each("printbibliography footnotemark linebreak pagebreak", "["),
}
# They print their last argument alone.
LAST_ARGUMENT = {
    **_each("textcolor colorbox", "[{{"),
    **_each("multicolumn resizebox", "{{{"),
    **_each("multirow", "[{[{[{"),
    **_each("foreignlanguage scalebox rotatebox raisebox", "[{{"),
    **_each("hyperref", "[{"),
    **_each("hyperlink hypertarget bibinfo bibfield", "{{"),
    **_each("parbox", "[[[{{"),
}
FIRST_ARGUMENT = ("replaced", "texorpdfstring")
HEADING_LEVELS = {
    "title": 1,
    "part": 1,
    "chapter": 1,
    "section": 2,
    "subsection": 3,
    "subsubsection": 4,
    "frametitle": 2,
}
PARAGRAPHS = _each("caption paragraph subparagraph abstract author", "*[{")
CROSS_REFERENCES = _each("ref eqref pageref autoref cref Cref nameref vref", "*{")
# Their last argument is a quotation. In those with "cquote" the one before it is a key, and otherwise the first
# optional one is the source.
QUOTATIONS = {
    **_each("enquote say mkbibquote textquote blockquote", "*[[{"),
    **_each("foreignquote hyphenquote foreigntextquote foreignblockquote hyphenblockquote", "*{[[{"),
    **_each("textcquote blockcquote", "*[[{[{"),
}
SYMBOLS = {
    **dict.fromkeys(("textquotedblleft", "ldq", "grqq"), "“"),
    **dict.fromkeys(("textquotedblright", "rdq"), "”"),
    **dict.fromkeys(("og", "flqq", "guillemetleft"), "«"),
    **dict.fromkeys(("fg", "frqq", "guillemetright"), "»"),
    **dict.fromkeys((",", ";", ":", " ", "\n", "quad", "qquad", "newblock", "hfill", "space", "thinspace"), " "),
    **dict.fromkeys(("dots", "ldots", "textellipsis"), "…"),
    **dict.fromkeys(("-", "/", "@", "!"), ""),
    "glqq": "„",
    "glq": "‚",
    "grq": "‘",
    "lq": "‘",
    "rq": "’",
    "textquotedbl": '"',
    "dq": '"',
    "textelp": "[…]",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "percent": "%",
    "euro": "€",
    "pounds": "£",
    "slash": "/",
    "textbar": "|",
    "textless": "<",
    "textgreater": ">",
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
}
LIGATURES = {"``": "“", "''": "”", "--": "–", "---": "—", "~": " ", "!`": "¡", "?`": "¿"}
_OTHERS = {
    **_each("url nolinkurl doi textsuperscript bibliography texttt", "{"),
    **_each("href epigraph frac", "{{"),
    **dict.fromkeys(FIRST_ARGUMENT, "{{"),
    **_each("footnote endnote footnotetext sidenote thanks marginpar bibitem", "[{"),
    **_each(" ".join(HEADING_LEVELS), "*[{"),
    "item": "[",
}
UNPRINTED = {*SILENT, *CROSS_REFERENCES, "\\", "verb", "url", "href", "doi", "bibitem", "bibliography"}
UNPRINTED -= {"todo", "sout"}
_ENVIRONMENTS = {
    **_each("tabular longtable array tblr wraptable", "[{"),
    **_each("tabularx tabular* tabulary", "{[{"),
    **_each("thebibliography multicols otherlanguage spacing", "{"),
    **_each("minipage subfigure", "[[[{"),
    **_each("itemize enumerate description figure figure* table table* displayquote frame", "["),
    "displaycquote": "[[{",
}


def parser_context(defined: dict[str, TexDefinition]) -> Any:
    """The parser's own knowledge, under these tables, under the report's definitions."""
    from pylatexenc.latexwalker import get_default_latex_context_db
    from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

    arguments = SILENT | LAST_ARGUMENT | PARAGRAPHS | CROSS_REFERENCES | QUOTATIONS | _OTHERS
    for name, definition in defined.items():
        optional = definition.default is not None
        arguments[name] = "[" * optional + "{" * (definition.arguments - optional)
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # it would print a line for each broken command
    context = get_default_latex_context_db()
    context.add_context_category(
        "groundcheck",
        macros=[MacroSpec(name, each) for name, each in arguments.items()],
        environments=[EnvironmentSpec(name, each) for name, each in _ENVIRONMENTS.items()],
        prepend=True,
    )
    return context


def has_own_meaning(name: str) -> bool:
    r"""Reports redefine `\url` or `\section` for their looks, with internals that say nothing."""
    return name in _OTHERS or name in ("cite", "citep", "citet")


@lru_cache(maxsize=1024)
def symbol(tex: str) -> str:
    """An accented letter, a Greek one or a sign. Nothing for a command that is not known."""
    takes_arguments = tex[1:].strip() in _OTHERS
    return "" if takes_arguments else tex_as_text(tex)
